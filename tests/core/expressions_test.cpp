#include "core/short_game.h"
#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/agent.h>
#include <copse/json/literals.h>
#include <copse/load/document.h>

using namespace copse;
using namespace copse::test;

class ExpressionsTest : public QObject {
    Q_OBJECT
private slots:
    void gives_data();
    void gives();
    void fails_data();
    void fails();
    void intArithmeticAgreesWithCpp();
    void deepestExpressionEvaluates();
    void oneTextServesSeveralTypes();
};

namespace {

/// Sets a key of this type to the expression. Gives its value as a literal, or else what went wrong and when.
std::string outcomeOf(const std::string& type, const std::string& expression) {
    const std::string keys = R"("out": {"type": ")" + type + R"("}, "zero": {"type": "int"},
        "big": {"type": "int", "default": 2147483647}, "half": {"type": "float", "default": 0.5},
        "v": {"type": "vec2", "default": [3, 4]}, "w": {"type": "vec3", "default": [1, 2, 2]},
        "name": {"type": "string", "default": "it's"}, "stance": {"type": "Stance", "default": "low"},
        "who": {"type": "entity", "default": "7"}, "path": {"type": "Path"}, "здоровье": {"type": "int", "default": 9})";
    const Json params = Json::object({{"key", "out"}, {"value", makeExpression(expression)}});
    Registry<std::string> registry;
    registry.onReport([](std::string& errors, const Report& report) { errors += report.message; });
    const auto tree =
        load("tree", registry, sourcesOf(treeText(Json::object({{"type", "Set"}, {"params", params}}).dump(), keys)));
    if (!tree) {
        return "load: " + textOf(tree.problems);
    }
    std::string errors;
    Agent agent(*tree);
    if (agent.tick(errors, 1) != Status::Success) {
        return "run: " + errors;
    }
    const KeyPosition out = tree->findKey("out").value();
    return writeLiteral(agent.get(out), tree->keys()[out].type).dump() + errors;
}

void addColumns() {
    QTest::addColumn<std::string>("type");
    QTest::addColumn<std::string>("expression");
    QTest::addColumn<std::string>("wanted");
}

void row(const std::string& type, const std::string& expression, const std::string& wanted) {
    QTest::newRow((type + ' ' + expression).c_str()) << type << expression << wanted;
}

struct Sum {
    std::string text;
    std::uint32_t value = 0;
    int precedence = 3;
};

/// With only the brackets that C's precedence needs.
Sum pickSum(int levels) {
    if (levels == 0 || pick(4) == 0) {
        const int number = pick(2) == 0 ? pick(9) : pick(2'147'483'647);
        return {std::to_string(number), static_cast<std::uint32_t>(number)};
    }
    const Sum left = pickSum(levels - 1);
    const Sum right = pickSum(levels - 1);
    const int choice = pick(right.value == 0 ? 3 : 4);
    const int precedence = choice < 2 ? 1 : 2;
    const std::int64_t divisor = right.value == 0 ? 1 : static_cast<std::int32_t>(right.value);
    const std::array values{left.value + right.value, left.value - right.value, left.value * right.value,
                            static_cast<std::uint32_t>(static_cast<std::int32_t>(left.value) % divisor)};
    return {(left.precedence < precedence ? '(' + left.text + ')' : left.text) + "+-*%"[choice] +
                (right.precedence <= precedence ? '(' + right.text + ')' : right.text),
            values[choice], precedence};
}

} // namespace

void ExpressionsTest::gives_data() {
    addColumns();
    row("int", "1 + 2 * 3 - -4", "11");
    row("int", "10 - 3 - 2", "5");
    row("bool", "true || false && false", "true");
    row("bool", "1 < 2 == 2 < 3", "true");
    row("bool", "!false && 1 + 1 >= 2 && 1 <= 1 && 2 > 1 && 1 != 2", "true");
    row("int", "false ? 1 : true ? 2 : 3", "2");
    row("int", "-7 % 3", "-1");
    row("int", "7 % -3", "1");
    row("float", "-7.5 % 2", "-1.5");
    row("float", "7 / 2", "3.5");
    row("float", "true ? 1 : half", "1");
    row("float", "false ? half : 2", "2");
    // Each has a constant or a key that must not be folded into what follows, because a jump passes it.
    row("float", "half + (zero == 0 ? 1 : 2)", "1.5");
    row("float", "(zero == 0 ? zero : 2) + half", "0.5");
    row("float", "half * (zero == 0 ? half : 3)", "0.25");
    row("int", "10 - (zero == 0 ? 1 : 2)", "9");
    row("bool", "false == (zero != 0 && true)", "true");
    row("float", "(zero + 3) / 2", "1.5");
    row("vec3", "vec3(1, zero, 3) + w", "[2, 2, 5]");
    row("float", "big", "2147483647");
    row("bool", "1 == 1.0", "true");
    row("int", "big + 1", "-2147483648");
    row("int", "big * 2", "-2");
    row("int", "-(big + 1)", "-2147483648");
    row("int", "abs(-2147483648)", "-2147483648");
    row("int", "-2147483648 % -1", "0");
    row("bool", "zero != 0 && 1 / zero > 0", "false");
    row("bool", "zero == 0 || 1 / zero > 0", "true");
    row("int", "zero == 0 ? 5 : 1 % zero", "5");
    row("int", "floor(-half)", "-1");
    row("int", "round(2.5) * 10 + round(-2.5)", "27");
    row("int", "min(3, 2) + max(1, 5, 4) + abs(-10)", "17");
    row("float", "min(1, half)", "0.5");
    row("int", "clamp(9, 1, 3) * 100 + clamp(-9, 1, 3) * 10 + clamp(2, 1, 3)", "312");
    row("bool", "random() < 1 && random(5, 6) >= 5 && random() != random()", "true");
    row("float", "length(v) + length(w)", "8");
    row("float", "distance(v, vec2(0, 8))", "5");
    row("float", "v.x * 100 + v.y * 10 + w.z", "342");
    row("vec2", "2 * v - v / 2 + -v", "[1.5, 2]");
    row("vec3", "w * half + vec3(0, 0, 1)", "[0.5, 1, 2]");
    row("bool", "v == vec2(3, 4) && w != vec3(1, 2, 3) && -vec2(0, 0) == vec2(0, 0)", "true");
    row("bool", R"(name == 'it\'s' && name != '')", "true");
    row("string", "half > 0 ? 'yes' : name", R"("yes")");
    row("bool", "stance == 'low' && 'high' != stance && stance == Stance.low", "true");
    row("Stance", "stance == 'low' ? 'high' : 'low'", R"("high")");
    row("bool", "who != null && path == null && null == path", "true");
    row("entity", "true ? who : null", R"("7")");
    row("int", "здоровье + 1", "10");
}

void ExpressionsTest::gives() {
    QFETCH(std::string, type);
    QFETCH(std::string, expression);
    QFETCH(std::string, wanted);
    QCOMPARE(outcomeOf(type, expression), wanted);
}

void ExpressionsTest::fails_data() {
    addColumns();
    row("int", "4 / 2", "load: use floor() or round()");
    row("int", "half", "load: use floor() or round()");
    row("int", "random(1, 6)", "load: use floor() or round()");
    row("bool", "zero", "load: a bool is needed");
    row("bool", "zero && true", "load: needs a bool");
    row("bool", "name < 'z'", "load: cannot take a string");
    row("bool", "who == path", "load: cannot take an entity and a Path");
    row("bool", "stance == 'lwo'", R"(load: did you mean "low"?)");
    row("bool", "stance == 1", "load: cannot take");
    row("bool", "zero = 1", R"(load: did you mean "=="?)");
    row("vec2", "v + w", "load: cannot take a vec2 and a vec3");
    row("float", "v.z", R"(load: no member "z")");
    row("int", "true ? 1 : 'a'", "load: results differ");
    row("int", "mni(1, 2)", R"(load: did you mean "min"?)");
    row("int", "clamp(1, 2)", "load: clamp(value, low, high)");
    row("int", "2147483648", "load: does not fit an int");
    row("int", "(1 + 2", "load: at character 7");
    row("int", "1 2", "load: expected an operator");
    row("int", " ", "load: empty");
    row("string", "'open", "load: closing quote");
    row("float", "1 / zero", "run: division by zero");
    row("int", "1 % zero", "run: division by zero");
    row("float", "half % zero", "run: division by zero");
    row("vec2", "v / zero", "run: division by zero");
    row("int", "floor(1e10)", "run: does not fit an int");
    row("float", "1e308 * 10", "run: not a finite number");
    row("float", "sqrt(-half)", "run: negative");
}

void ExpressionsTest::fails() {
    QFETCH(std::string, type);
    QFETCH(std::string, expression);
    QFETCH(std::string, wanted);
    const std::string outcome = outcomeOf(type, expression);
    const std::size_t cause = wanted.find(' ') + 1;
    QVERIFY2(outcome.starts_with(wanted.substr(0, cause)), outcome.c_str());
    COPSE_VERIFY_CONTAINS(outcome, wanted.substr(cause));
}

void ExpressionsTest::intArithmeticAgreesWithCpp() {
    COPSE_VERIFY_EMPTY(findCounterexample(500, [] {
        const Sum sum = pickSum(4);
        const std::string found = outcomeOf("int", sum.text);
        return found == std::to_string(static_cast<std::int32_t>(sum.value)) ? "" : sum.text + " gave " + found;
    }));
}

/// Each level keeps as many values waiting as the grammar allows.
void ExpressionsTest::deepestExpressionEvaluates() {
    const std::string deepest = repeated("true == 0 < 0 + 1 * vec3(0, 0, ", 64) + "true" + repeated(" ? 1 : 0).z", 64);
    QCOMPARE(outcomeOf("bool", deepest), std::string("true"));
}

void ExpressionsTest::oneTextServesSeveralTypes() {
    Agent agent(diaryTree(
        "Sequence(Set1{key=n; value=$n + 2} Set2{key=part; value=$n + 2} Set3{key=n; value=$n + 2} Log{message=$n})",
        R"("part": {"type": "float"})"));
    QCOMPARE(logOf(agent), "4");
    QVERIFY(agent.get("part") == Value(4.0));
}

COPSE_SUITE(ExpressionsTest);
#include "expressions_test.moc"
