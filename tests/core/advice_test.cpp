// Warnings of likely mistakes.

#include "support/suite.h"
#include "support/text.h"

#include <copse/node_file.h>
#include <copse/tools/analysis.h>

#include <QRegularExpression>

namespace copse::test {
namespace {

class AdviceTest : public QObject {
    Q_OBJECT
private slots:
    void mistakesAreFound_data();
    void mistakesAreFound();
    void aMisspeltCodeIsPointedOut();
    void keysAreFollowedThroughSubtrees();
    void aDefaultThatTheCallerOverridesIsNotSaidToStay();
    void twoDeclarationsOfANodeAreReported();
    void anActionThatCannotRunOnIsInstant();
};

/// Single quotes stand for double ones. GO runs on, TAP is instant, and SEES is a condition.
TreeAnalysis analysisOf(QString root, const QString& keys = {}) {
    root.replace(QRegularExpression(R"((?<!')\b(GO|TAP|SEES)\b)"), "{'type': '\\1'}");
    const QString text = "{'copse': 1, 'nodes': {'GO': {'kind': 'action'}, 'TAP': {'kind': 'action', 'instant': true},"
                         "'SEES': {'kind': 'condition', 'params': {'who': {'type': 'int', 'direction': 'out'}}}},"
                         "'blackboard': {" +
                         keys + "}, 'root': " + root + '}';
    return analyze("t.bt.json", sourcesOf(QString(text).replace('\'', '"').toStdString()));
}

std::string codesOf(const TreeAnalysis& analysis) {
    std::vector<std::string> codes;
    for (const Problem& advice : analysis.advice) {
        codes.push_back(advice.node.empty() ? advice.code : advice.code + ':' + advice.node);
    }
    return textOf(analysis.problems) + joined(codes);
}

QString over(const char* type, const QString& children, const QString& more = {}) {
    return QString("{'type': '%1', %2 'children': [%3]}").arg(type, more, children);
}

QString check(const char* when) {
    return QString("{'type': 'Check', 'params': {'when': '%1'}}").arg(when);
}

void AdviceTest::mistakesAreFound_data() {
    QTest::addColumn<QString>("root");
    QTest::addColumn<QString>("keys");
    QTest::addColumn<QString>("codes");
    const QString external = "'n': {'type': 'int', 'external': true}";
    const auto row = [](const char* name, const QString& root, const QString& keys, const char* codes) {
        QTest::newRow(name) << root << keys << codes;
    };
    row("after what never fails", over("Selector", over("Do", "GO") + ", TAP, TAP"), {}, "unreachable:tap-1");
    row("after a sure chance",
        over("Selector", over("Chance", "{'type': 'Success'}", "'params': {'probability': 1},") + ", TAP"), {},
        "unreachable:tap-1");
    row("after what never ends", over("Sequence", "{'type': 'Running'}, GO"), {}, "unreachable:go-1");
    row("after an endless loop", over("Sequence", over("Repeat", "GO") + ", TAP"), {}, "unreachable:tap-1");
    row("after a loop that ends", over("Sequence", over("Repeat", "GO", "'params': {'count': 2},") + ", TAP"), {}, "");
    row("in any order", over("Selector", "{'type': 'Success'}, GO", "'params': {'shuffle': true},"), {}, "");
    row("no weight", over("Random", "TAP, {'type': 'GO', 'weight': 0}"), {}, "unreachable:go-1");
    row("no chance", over("Chance", "GO", "'params': {'probability': 0},"), {}, "unreachable:go-1");
    row("constant", check("1 < 2"), {}, "constant-condition:check-1");
    row("constant in part", check("n > 1 || true"), external, "constant-condition:check-1");
    row("by chance", check("random() < 0.5"), {}, "");
    row("not constant", check("n > 1 && true"), external, "");
    row("checked once", over("Sequence", "SEES, GO"), {}, "checked-once:sequence-1");
    row("a priority checked once", over("Selector", over("Sequence", "SEES, TAP") + ", GO"), {},
        "checked-once:selector-1");
    const QString gathers = "{'type': 'SEES', 'params': {'who': {'expr': 'n'}}}, ";
    row("it gathers a target", over("Sequence", gathers + "GO"), external, "");
    row("it gathers for an endless loop", over("Sequence", gathers + over("Repeat", "GO")), external,
        "checked-once:sequence-1");
    row("one of two is silenced", over("Sequence", "{'type': 'SEES', 'silence': ['checked-once']}, SEES, GO"), {},
        "checked-once:sequence-1");
    row("nothing to interrupt", over("Sequence", "SEES, TAP"), {}, "");
    row("reactive", over("ReactiveSequence", "SEES, GO"), {}, "");
    row("meant once", over("Filter", "SEES, GO"), {}, "");
    row("a trigger starts it", over("Sequence", check("hit") + ", GO"), "'hit': {'type': 'trigger'}", "");
    row("a constant out of range", over("Chance", "GO", "'params': {'probability': {'expr': '50'}},"), {},
        "out-of-range:chance-1");
    row("more successes than children",
        over("Parallel", "GO, {'type': 'GO', 'disabled': true}", "'params': {'successes': 2},"), {},
        "never-succeeds:parallel-1");
    const QString endless = over("Repeat", "GO", "'params': {'ignoreFailure': true},");
    row("a task beside an endless loop", over("Parallel", "GO, " + endless), {}, "never-ends:parallel-1");
    row("a task that may fail beside it", over("Parallel", "GO, " + endless, "'params': {'successes': 1},"), {},
        "never-ends:parallel-1");
    row("a task that ends it either way",
        over("Parallel", "GO, " + endless, "'params': {'successes': 1, 'failures': 1},"), {}, "");
    row("guarded by a trigger", over("Guard", "GO", "'params': {'when': 'hit'},"), "'hit': {'type': 'trigger'}",
        "lasts-one-tick:guard-1");
    row("an instant reaction to it", over("Guard", "TAP", "'params': {'when': 'hit'},"), "'hit': {'type': 'trigger'}",
        "");
    row("a choice of attacks",
        over("ReactiveSequence", "SEES, " + over("Selector", over("Sequence", "SEES, GO") + ", GO")), {}, "");
    row("never written", check("n > 1"), "'n': {'type': 'int'}", "key-never-written:check-1");
    row("written by an output", over("Filter", "{'type': 'SEES', 'params': {'who': {'expr': 'n'}}}, " + check("n > 1")),
        "'n': {'type': 'int'}", "");
    row("filled by a caller", check("n > 1"), "'n': {'type': 'int', 'scope': 'param'}", "");
    row("unused", "GO", "'n': {'type': 'int'}", "key-unused");
    row("used by the game", "GO", external, "");
    row("silenced", over("Sequence", "SEES, GO", "'silence': ['checked-once', 'key-unused'],"), "'n': {'type': 'int'}",
        "");
    row("another is silenced", over("Sequence", "SEES, GO", "'silence': ['unreachable'],"), {},
        "checked-once:sequence-1");
}

void AdviceTest::mistakesAreFound() {
    QFETCH(const QString, root);
    QFETCH(const QString, keys);
    QFETCH(const QString, codes);
    const TreeAnalysis analysis = analysisOf(root, keys);
    QCOMPARE(codesOf(analysis), codes.toStdString());
    for (const Problem& advice : analysis.advice) {
        QCOMPARE(advice.severity, Severity::Warning);
        COPSE_VERIFY_CONTAINS(advice.message, "; "); // What to do about it follows.
        QVERIFY(advice.text().ends_with('[' + advice.code + ']'));
    }
}

void AdviceTest::aMisspeltCodeIsPointedOut() {
    COPSE_VERIFY_CONTAINS(codesOf(analysisOf("{'type': 'GO', 'silence': ['unreachible']}")),
                          R"(did you mean "unreachable")");
}

void AdviceTest::keysAreFollowedThroughSubtrees() {
    const std::string key = R"("n": {"type": "int"})";
    const std::string main = treeText(R"({"type": "Filter", "children": [{"type": "Subtree", "params": {"tree": "b"}},
        {"type": "Check", "params": {"when": "n > 0"}}]})",
                                      key);
    const auto codesWith = [&main](const std::string& part) {
        return codesOf(analyze(
            "a", {[&](const std::string& path) { return Result<std::string>{path == "a" ? main : part, {}}; }}));
    };
    COPSE_VERIFY_EMPTY(codesWith(treeText(R"({"type": "Set", "params": {"key": "n", "value": 1}})", key)));
    QCOMPARE(codesWith(treeText(R"({"type": "Failure"})")), "unreachable:check-1 key-never-written:check-1");
}

/// The problems and warnings of a tree that has these members and calls one that has those.
std::string reportOnCall(const std::string& caller, const std::string& callee) {
    const std::string main = R"({"copse": 1, )" + caller + R"(, "root": {"type": "Subtree", "params": {"tree": "b"}}})";
    const TreeAnalysis analysis =
        analyze("a", {[&](const std::string& path) {
                    return Result<std::string>{path == "a" ? main : R"({"copse": 1, )" + callee + '}', {}};
                }});
    return textOf(analysis.problems) + textOf(analysis.advice);
}

void AdviceTest::aDefaultThatTheCallerOverridesIsNotSaidToStay() {
    const std::string report = reportOnCall(R"("blackboard": {"n": {"type": "int", "default": 5}})",
                                            R"("blackboard": {"n": {"type": "int", "default": 3}},
                                               "root": {"type": "Check", "params": {"when": "n > 4"}})");
    QVERIFY2(report.find("stays 3") == std::string::npos, report.c_str());
}

void AdviceTest::twoDeclarationsOfANodeAreReported() {
    COPSE_VERIFY_CONTAINS(reportOnCall(R"("nodes": {"Go": {"kind": "action", "params": {"to": {"type": "vec2"}}}})",
                                       R"("nodes": {"Go": {"kind": "action"}}, "root": {"type": "Go"})"),
                          "\"Go\"");
}

void AdviceTest::anActionThatCannotRunOnIsInstant() {
    Registry<int> registry;
    registry.action("Tap").onTick([](int& /*context*/) { return true; });
    registry.action("Go").onTick([](int& /*context*/) { return Status::Running; });
    const Json nodes = jsonOf(writeNodeFile(registry.nodeTypes()))["nodes"];
    QVERIFY(nodes["Tap"]["instant"].flag() && !nodes["Go"]["instant"].flag());
}

COPSE_SUITE(AdviceTest);

} // namespace
} // namespace copse::test

#include "advice_test.moc"
