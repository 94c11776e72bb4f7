// What a wrong or oversized tree is told, and where.

#include "support/files.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/base/limits.h>
#include <copse/load/document.h>
#include <copse/load/file_kinds.h>
#include <copse/tools/analysis.h>
#include <copse/write/write_declarations.h>

#include <filesystem>

using namespace copse;
using namespace copse::test;

class ProblemsTest : public QObject {
    Q_OBJECT
private slots:
    void isPlacedAndExplained_data();
    void isPlacedAndExplained();
    void onePassFindsEveryProblem();
    void newerVersionGivesNoDocumentToSave();
    void everyCutOffFileIsAnError();
    void cycleShowsItsPath();
    void subtreeMistakesNameTheirFile();
    void aBackslashInAPathIsExplained();
    void fileSizeLimit();
    void levelLimit();
    void levelLimitCountsSubtrees();
    void nodeLimitIsFoundBeforeNodesAreRead();
    void nodeLimitCountsSubtrees();
    void expressionDepthLimit();
};

namespace {

std::string problemsOf(const std::string& text) {
    return textOf(analyze("tree", sourcesOf(text)).problems);
}

std::string withRoot(std::string_view root) {
    return treeText(root, R"("health": {"type": "int"})");
}

std::string nested(std::size_t decorators, const std::string& leaf) {
    return treeText(repeated(R"({"type": "Do", "children": [)", decorators) + leaf + repeated("]}", decorators));
}

std::string callOf(const std::string& file) {
    return R"({"type": "Subtree", "params": {"tree": ")" + file + R"("}})";
}

constexpr const char* kLeaf = R"({"type": "Success"})";

} // namespace

/// A `^` marks where the problem must point.
void ProblemsTest::isPlacedAndExplained_data() {
    QTest::addColumn<std::string>("text");
    QTest::addColumn<std::string>("cause");
    const auto row = [](const char* name, const std::string& text, const std::string& cause) {
        QTest::newRow(name) << text << cause;
    };
    row("empty", "^", "error: the file is empty");
    row("cut off", "{\n  \"copse\": 1,^", "cut off");
    row("bad JSON", "{\n  \"copse\": ^NaN}", R"(bad JSON: unexpected "NaN")");
    row("single quotes", "{^'copse': 1}", R"(unexpected "'copse'")");
    row("curly quotes", "{^“copse”: 1}", "straight double quotes");
    row("conflict marker", "{\n^<<<<<<< HEAD\n\"copse\": 1}", "git conflict marker");
    row("XML", "^<root></root>", "this is XML");
    row("no-break space", "{\"copse\":^\u00a01}", "invisible character");
    row("lone backslash", R"({"name": ^".\chase"})", "in a path, use /");
    row("scenario", R"(^{"copse": 1, "world": "duel"})", "this is a scenario, not a tree");
    row("missing comma", "{\"copse\": 1\n  ^\"name\": \"a\"}", "bad JSON");
    row("trailing comma", "{\"copse\": 1^,\n}", "trailing comma");
    row("text after the end", R"({"copse": 1} ^{})", "bad JSON");
    row("Latin-1", "{\"name\": ^\"caf\xe9\"}", "UTF-8");
    row("not an object", "\n^[]", "must be an object");
    row("no version", R"(^{"root": {"type": "Success"}})", R"(needs "copse")");
    row("newer version", R"({"copse": ^7})", "version 7, but this Copse reads up to version 1");
    row("feature", R"({"copse": 1, "requires": [^"lua"], "root": {"type": "Success"}})", R"(feature "lua")");
    row("duplicate key", withRoot(R"({"type": "Success", ^"type": "Failure"})"), R"(duplicate key "type")");
    row("duplicate id", withRoot(R"({"id": "a", "type": "Do", "children": [{"id": ^"a", "type": "Success"}]})"),
        R"(duplicate id "a")");
    row("slash in id", withRoot(R"({"id": ^"a/b", "type": "Success"})"), "cannot hold");
    row("wrong JSON type", withRoot(R"({"type": "Success", "name": ^4})"), R"("name" must be a string)");
    row("wrong literal", withRoot(R"({"type": "Wait", "params": {"seconds": ^"1"}})"), "must be a number");
    row("out of range", withRoot(R"({"type": "Wait", "params": {"seconds": ^-1}})"), "at least 0");
    row("default out of range", R"({"copse": 1, "root": {"type": "Success"},
        "nodes": {"A": {"kind": "action", "params": {"p": {"type": "int", "min": 1, "default": ^0}}}}})",
        "at least 1");
    row("fraction for an int", withRoot(R"({"type": "Set", "params": {"key": "health", "value": ^1.5}})"), "an int");
    row("int too large", withRoot(R"({"type": "Set", "params": {"key": "health", "value": ^2147483648}})"), "32 bits");
    row("missing parameter", withRoot(R"(^{"type": "Wait"})"), R"(needs the parameter "seconds")");
    row("unknown type", withRoot(R"({"type": ^"Sucess"})"), R"(did you mean "Success"?)");
    row("type in wrong case", withRoot(R"({"type": ^"RUNNING"})"), R"(did you mean "Running"?)");
    row("unknown parameter",
        withRoot(R"({"type": "Repeat", "params": {^"Count": 1}, "children": [{"type": "Success"}]})"),
        R"(did you mean "count"?)");
    row("unknown key", withRoot(R"({"type": "Check", "params": {"when": ^"helth < 2"}})"), R"(did you mean "health"?)");
    row("key in wrong case", withRoot(R"({"type": "Set", "params": {"key": ^"Health", "value": 1}})"),
        R"(did you mean "health"?)");
    row("unknown value type", treeText(kLeaf, R"("a": {"type": ^"flaot"})"), R"(did you mean "float"?)");
    row("unknown enum value", treeText(kLeaf, R"("a": {"type": "Stance", "default": ^"hihg"})"),
        R"(did you mean "high"?)");
    row("unknown JSON key", withRoot(R"({"type": "Success", ^"coment": ""})"), R"(warning: unknown key "coment")");
    row("columns count characters", withRoot(R"({"name": "骸骨🦴", "type": ^"Sucess"})"), "unknown node type");
    row("CRLF", "{\"copse\": 1,\r\n\r\n\"root\": {\"type\": ^\"Sucess\"}}", "unknown node type");
    row("after a comment", withRoot("/* \" } \n */ {\"type\": // ,\n ^\"Sucess\"}"), "unknown node type");
    row("no children", withRoot(R"(^{"type": "Selector"})"), "at least one child");
    row("child of a leaf", withRoot(R"(^{"type": "Success", "children": [{"type": "Success"}]})"), "no children");
    row("absent root", withRoot(R"(^{"type": "Do", "children": [{"type": "Success", "disabled": true}]})"),
        "the root is disabled");
    row("absent child of Filter",
        withRoot(R"({"type": "Filter", "children": [{"type": "Success"}, ^{"type": "Success", "disabled": true}]})"),
        "cannot be disabled");
    row("absent child of IfElse", withRoot(R"({"type": "IfElse", "children": [{"type": "Success"}, {"type": "Success"},
        ^{"type": "Do", "children": [{"type": "Success", "disabled": true}]}]})"),
        "cannot be disabled");
    row("conflict", withRoot(R"({"type": "Success", "conflict": ^{}})"), "conflict");
    row("negative chance", withRoot(R"({"type": "Random", "children": [{"type": "Success", "weight": ^-1}]})"),
        "at least 0");
    row("literal output",
        R"({"copse": 1, "nodes": {"A": {"kind": "condition", "params": {"o": {"type": "int", "direction": "out"}}}},
        "root": {"type": "A", "params": {"o": ^1}}})",
        "bare key");
}

void ProblemsTest::isPlacedAndExplained() {
    QFETCH(std::string, text);
    QFETCH(std::string, cause);
    const std::size_t mark = text.find('^');
    const QStringList lines = QString::fromStdString(text.substr(0, mark)).split('\n');
    const std::string place = std::to_string(lines.size()) + ':' + std::to_string(lines.back().toUcs4().size() + 1);
    const std::string problems = problemsOf(text.erase(mark, 1));
    QVERIFY2(problems.starts_with("tree:" + place + ": ") && std::ranges::count(problems, '\n') == 1,
             (place + " wanted: " + problems).c_str());
    COPSE_VERIFY_CONTAINS(problems, cause);
}

void ProblemsTest::onePassFindsEveryProblem() {
    const std::string text = withRoot(R"({"id": "top", "type": "Sequence", "children": [
        {"id": "a", "type": "Nope", "children": [{"id": "b", "type": "Wait"}]},
        {"id": "c", "type": "Check", "params": {"when": "health +"}},
        {"id": "c", "type": "Success"},
        {"id": "d", "type": "Invert"}]})");
    std::vector<std::string> nodes;
    for (const Problem& problem : analyze("tree", sourcesOf(text)).problems) {
        nodes.push_back(problem.node + '@' + std::to_string(problem.place.line));
    }
    QCOMPARE(joined(nodes), std::string("a@4 b@4 c@5 c@6 d@7"));
}

void ProblemsTest::newerVersionGivesNoDocumentToSave() {
    QVERIFY(!readDocument(R"({"copse": 2, "root": {"type": "Success"}})", "tree"));
    QVERIFY(!formatNodeFile(R"({"copse": 2})", "nodes"));
}

void ProblemsTest::everyCutOffFileIsAnError() {
    const std::string text =
        withRoot(R"({"type": "Wait", "name": "é\u00e9", "disabled": false, "params": {"seconds": -0.0e1}})");
    COPSE_VERIFY_EMPTY(problemsOf(text));
    for (std::size_t size = 1; size < text.size(); ++size) {
        COPSE_VERIFY_CONTAINS(problemsOf(text.substr(0, size)), "error: the file ends too early");
    }
}

void ProblemsTest::cycleShowsItsPath() {
    Scratch scratch;
    const std::string a = scratch.write("a.bt.json", treeText(callOf("sub/b.bt.json")));
    const std::string b = scratch.write("sub/b.bt.json", treeText(callOf("../a.bt.json")));
    COPSE_VERIFY_CONTAINS(textOf(analyze(a).problems), "cycle: " + a + " -> " + b + " -> " + a);
}

void ProblemsTest::subtreeMistakesNameTheirFile() {
    Scratch scratch;
    const std::string callee = scratch.write(
        "callee", treeText(R"({"type": "Wait"})",
                           R"("health": {"type": "float"}, "speed": {"type": "float", "scope": "param"})"));
    const std::string caller = scratch.write("caller", withRoot(R"({"type": "Sequence", "children": [
        {"type": "Subtree", "params": {"tree": "callee"}, "args": {"sped": 1}},
        {"type": "Subtree", "params": {"tree": "callee"}, "args": {"speed": {"expr": "health"}}},
        {"type": "Subtree", "params": {"tree": "gone"}}]})"));
    const Problems problems = analyze(caller).problems;
    const std::vector<std::pair<std::string, std::string>> wanted{{callee + ":1:", "declares it differently"},
                                                                  {callee + ":3:", "needs the parameter"},
                                                                  {caller + ":4:", R"(did you mean "speed"?)"},
                                                                  {caller + ":5:", "must have the same type"},
                                                                  {caller + ":6:", "gone: cannot read"}};
    QCOMPARE(problems.size(), wanted.size());
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        COPSE_VERIFY_CONTAINS(problems[index].text(), wanted[index].first);
        COPSE_VERIFY_CONTAINS(problems[index].text(), wanted[index].second);
    }
}

void ProblemsTest::aBackslashInAPathIsExplained() {
    Scratch scratch;
    const std::string caller = scratch.write("caller", withRoot(callOf(R"(parts\nap)")));
    const std::string problems = textOf(analyze(caller).problems);
    QVERIFY2(problems.starts_with(caller + ":3:40: ") && std::ranges::count(problems, '\n') == 1, problems.c_str());
    COPSE_VERIFY_CONTAINS(problems, R"(parts\nap": cannot read)");
    COPSE_VERIFY_CONTAINS(problems, "in a path, use /");
}

void ProblemsTest::fileSizeLimit() {
    Scratch scratch;
    const std::string path = scratch.write("big.bt.json", "");
    std::filesystem::resize_file(path, kMaxFileBytes);
    QVERIFY(readFile(path));
    std::filesystem::resize_file(path, kMaxFileBytes + 1);
    COPSE_VERIFY_CONTAINS(textOf(analyze(path).problems), "64 MiB");
}

void ProblemsTest::levelLimit() {
    QCOMPARE(compileText(nested(255, kLeaf), RegistryBase()).nodes().size(), 256U);
    COPSE_VERIFY_CONTAINS(problemsOf(nested(256, kLeaf)), "256 levels");
    COPSE_VERIFY_CONTAINS(problemsOf(nested(100'000, kLeaf)), "256 levels");
}

void ProblemsTest::levelLimitCountsSubtrees() {
    Scratch scratch;
    scratch.write("half", nested(127, kLeaf));
    COPSE_VERIFY_EMPTY(textOf(analyze(scratch.write("fits", nested(127, callOf("half")))).problems));
    COPSE_VERIFY_CONTAINS(textOf(analyze(scratch.write("over", nested(128, callOf("half")))).problems), "256 levels");
}

void ProblemsTest::nodeLimitIsFoundBeforeNodesAreRead() {
    const std::string children = repeated("{},", kMaxTreeNodes - 1) + "{}";
    QCOMPARE(problemsOf(R"({"copse": 1, "root": {"children": [)" + children + "]}}"),
             "tree:1:3000033: error: the tree is over the limit of 1,000,000 nodes\n");
}

/// Sixty small files stand for 2^60 nodes, so this ends only if they are counted without being expanded.
void ProblemsTest::nodeLimitCountsSubtrees() {
    Scratch scratch;
    std::string path = scratch.write("0", treeText(kLeaf));
    for (int level = 1; level <= 60; ++level) {
        const std::string calls = callOf(std::to_string(level - 1)) + ',' + callOf(std::to_string(level - 1));
        path = scratch.write(std::to_string(level), treeText(R"({"type": "Sequence", "children": [)" + calls + "]}"));
    }
    COPSE_VERIFY_EMPTY(textOf(analyze(scratch.path("17")).problems));
    COPSE_VERIFY_CONTAINS(textOf(analyze(scratch.path("18")).problems), "1,000,000 nodes");
    COPSE_VERIFY_CONTAINS(textOf(compile(path, RegistryBase()).problems), "1,000,000 nodes");
}

void ProblemsTest::expressionDepthLimit() {
    const auto check = [](std::string_view before, std::string_view after, std::size_t depth) {
        const std::string when = repeated(before, depth) + "true" + repeated(after, depth);
        return problemsOf(treeText(R"({"type": "Check", "params": {"when": ")" + when + R"("}})"));
    };
    for (const auto& [before, after] : {std::pair("(", ")"), {"!", ""}, {"false ? true : ", ""}}) {
        COPSE_VERIFY_EMPTY(check(before, after, 64));
        COPSE_VERIFY_CONTAINS(check(before, after, 65), "limit of 64");
        COPSE_VERIFY_CONTAINS(check(before, after, 100'000), "limit of 64");
    }
    COPSE_VERIFY_EMPTY(check("true && ", "", 10'000));
}

COPSE_SUITE(ProblemsTest);
#include "problems_test.moc"
