#include "core/random_game.h"
#include "support/files.h"
#include "support/process.h"
#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/copse.h>
#include <copse/tools/analysis.h>
#include <copse/write/export.h>

namespace copse::test {
namespace {

class ExportTest : public QObject {
    Q_OBJECT
private slots:
    void holdsWhatAGameNeedsAndNoMore();
    void isTheSameBytesHoweverTheFilesAreKept();
    void refusesATreeWithErrors();
    void theCommandKeepsItsInputsAndChecks();
    void samplesAreUpToDate();
    void loadingNamesEveryMissingOrMismatchedNode();
    void aBadExportGetsItsCause_data();
    void aBadExportGetsItsCause();
    void anErrorAtRunTimeIsPlacedInTheExport();
    void aRunningSubtreeOutlastsTheMoveToAnExport();
    void randomTreesRunAsTheirExportsDo();
};

struct Guard {};

/// Gives the main tree's path.
std::string writeProject(Scratch& folder, const std::string& slash = "/") {
    folder.write("game.nodes.json", R"({"copse": 1, "types": {"Gait": {"enum": ["walk", "run"]}}, "nodes": {
        "Move": {"kind": "action", "params": {"gait": {"type": "Gait"}}}, "See": {"kind": "condition"},
        "Unused": {"kind": "action"}}})");
    folder.write("ai/parts/roam.bt.json", R"({"copse": 1, "uses": ["../../game.nodes.json"], "root": {"id": "round",
        "type": "Sequence", "children": [{"type": "Move"}, {"type": "Subtree", "params": {"tree": "rest.bt.json"}}]}})");
    folder.write("ai/parts/rest.bt.json", treeText(R"({"id": "nap", "type": "Running"})"));
    return folder.write("ai/guard.bt.json", R"({"copse": 1, "uses": ["..)" + slash + R"(game.nodes.json"],
        "editor": {"notes": [{"id": "n", "at": [0, 0], "text": "SECRET"}]},
        "root": {"id": "top", "type": "Sequence", "children": [{"id": "see", "type": "See"},
          {"id": "off", "type": "Subtree", "disabled": true, "params": {"tree": "missing.bt.json"}},
          {"id": "emptied", "type": "Invert", "children": [{"type": "Unused", "disabled": true}]},
          {"id": "roam", "type": "Subtree", "params": {"tree": "parts)" +
                                                slash + R"(roam.bt.json"}}]}})");
}

Registry<Guard> guardNodes() {
    Registry<Guard> registry;
    registry.condition("See").onTick([](Guard& /*guard*/) { return true; });
    auto move = registry.action("Move");
    move.input<std::int32_t>("gait", 0, {.type = Type::enumeration("Gait", {"walk", "run"})});
    move.onTick([](Guard& /*guard*/) {});
    return registry;
}

void ExportTest::holdsWhatAGameNeedsAndNoMore() {
    Scratch folder;
    const std::string text = *exportTree(writeProject(folder));
    for (const char* unwanted : {"SECRET", "editor", "disabled", "missing", "emptied", "Unused", "uses"}) {
        QVERIFY2(text.find(unwanted) == std::string::npos, unwanted);
    }
    const Result<Tree<Guard>> tree = loadBytes(text, guardNodes());
    COPSE_VERIFY_EMPTY(textOf(tree.problems));
    std::vector<std::string> paths(tree->nodes().size());
    std::ranges::generate(paths, [&tree, node = NodeIndex{0}]() mutable { return tree->nodePath(node++); });
    QCOMPARE(joined(paths), "top see roam roam/round roam/move-1 roam/subtree-1 roam/subtree-1/nap");
    QCOMPARE(treesInExport(*tree).at(2).name, "parts/rest.bt.json");
    QCOMPARE(jsonOf(text)["trees"]["parts/roam.bt.json"]["nodes"]["Move"]["params"]["gait"]["type"], Json("Gait"));
}

void ExportTest::isTheSameBytesHoweverTheFilesAreKept() {
    Scratch here;
    Scratch there;
    const std::string text = *exportTree(writeProject(here));
    const std::string other = writeProject(there, R"(\\)");
    QCOMPARE(*exportTree(other), text);
    QCOMPARE(runCopse({"export", "../guard.bt.json"}, there.path("ai/parts")).out, text);
    QCOMPARE(runCopse({"fmt", there.path()}).exitCode, 0);
    QCOMPARE(*exportTree(other), text);
    const std::string exported = there.write("named-like-a-tree.bt.json", text);
    QCOMPARE(*exportTree(exported), text);
    QCOMPARE(runCopse({"fmt", "--check", exported}).exitCode, 0);
    QCOMPARE(runCopse({"validate", exported}).out, "");
}

void ExportTest::refusesATreeWithErrors() {
    Scratch folder;
    const std::string main = writeProject(folder);
    folder.write("ai/parts/rest.bt.json", treeText(R"({"type": "Sequence"})"));
    const std::string earlier = folder.write("out.export.json", "earlier");
    const Finished refused = runCopse({"export", main, "-o", earlier});
    QCOMPARE(refused.exitCode, 1);
    COPSE_VERIFY_CONTAINS(refused.err, "rest.bt.json:3:1: error: Sequence needs");
    QCOMPARE(contentsOf(earlier), "earlier");
}

void ExportTest::theCommandKeepsItsInputsAndChecks() {
    Scratch folder;
    const std::string main = writeProject(folder);
    for (const std::string& input : {main, folder.path("ai/parts/../parts/rest.bt.json"),
                                     folder.path("game.nodes.json"), folder.write("unfinished.bt.json", "{")}) {
        const std::string before = contentsOf(input);
        QCOMPARE(runCopse({"export", main, "-o", input}).exitCode, 1);
        QCOMPARE(contentsOf(input), before);
    }
    const std::string out = folder.path("out.json");
    QCOMPARE(runCopse({"export", main, "-o", out, "--check"}).exitCode, 1);
    QCOMPARE(runCopse({"export", main, "-o", out, "--format", "json"}).exitCode, 0);
    QCOMPARE(runCopse({"export", main, "-o", out, "--check"}).exitCode, 0);
    QCOMPARE(runCopse({"export", main, "-o", folder.path("new/folder.json")}).exitCode, 0);
    QCOMPARE(runCopse({"export", main, "--format", "yaml"}).exitCode, 2);
}

void ExportTest::samplesAreUpToDate() {
    for (const std::string stem : {"samples/minimal/sentry", "samples/love/wolf"}) {
        const Finished check =
            runCopse({"export", sourcePath(stem + ".bt.json"), "-o", sourcePath(stem + ".export.json"), "--check"});
        QVERIFY2(check.exitCode == 0, (check.out + check.err).c_str());
    }
}

void ExportTest::loadingNamesEveryMissingOrMismatchedNode() {
    Scratch folder;
    Registry<Guard> other;
    auto move = other.action("Move");
    move.input("gait", 1.0);
    move.onTick([](Guard& /*guard*/) {});
    const Result<Tree<Guard>> tree = loadBytes(*exportTree(writeProject(folder)), other, "guard.export.json");
    QVERIFY(!tree);
    QCOMPARE(tree.problems.size(), std::size_t{2});
    QCOMPARE(tree.problems[0].message, R"("See" is declared, but the game has not registered it)");
    QCOMPARE(tree.problems[1].message,
             R"(the game's Move differs from its declaration: its parameter "gait" is "float", not "Gait")");
    QVERIFY(tree.problems[1].file == "guard.export.json" && tree.problems[1].node == "move-1");
    QVERIFY(tree.problems[1].place.line > tree.problems[0].place.line);
}

void ExportTest::aBadExportGetsItsCause_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("cause");
    const auto row = [](const char* members, const char* cause) {
        QTest::newRow(cause) << QString(R"({"copse": 1, %1})").arg(members) << cause;
    };
    row(R"("main": "b", "trees": {"a": {"root": {"type": "Success"}}})", R"(the export has no tree "b")");
    row(R"("main": 1, "trees": {})", R"("main" must be a string)");
    row(R"("main": "a", "trees": {"a": 3})", "an exported tree must be an object");
    row(R"("main": "a", "trees": {"a": {}})", R"(no "root")");
    row(R"("main": "a", "trees": {"a": {"uses": ["x.nodes.json"], "root": {"type": "Success"}}})",
        "cannot have \"uses\"");
    row(R"("main": "a", "trees": {"a": {"root": {"type": "Subtree", "params": {"tree": "/x"}}}})", R"(no tree "/x")");
    row(R"("main": "a", "trees": {"a": {"root": {"type": "Subtree", "params": {"tree": "a"}}}})", "cycle: a -> a");
    row(R"("requires": ["x"], "main": "a", "trees": {"a": {"root": {"type": "Success"}}})", "requires the feature");
    row(R"("root": {"type": "Subtree", "params": {"tree": "other.bt.json"}})", "`copse export` puts them all in one");
    QTest::newRow("newer") << R"({"copse": 2, "main": "a", "trees": {}})" << "format version 2";
}

void ExportTest::aBadExportGetsItsCause() {
    QFETCH(QString, text);
    QFETCH(QString, cause);
    const Result<Tree<Guard>> tree = loadBytes(text.toStdString(), guardNodes(), "bad");
    QVERIFY(!tree);
    COPSE_VERIFY_CONTAINS(textOf(tree.problems), cause.toStdString());
    QVERIFY(textOf(tree.problems).starts_with("bad:1:"));
}

void ExportTest::anErrorAtRunTimeIsPlacedInTheExport() {
    Registry<Guard> registry;
    std::string reported;
    registry.onReport([&reported](Guard& /*guard*/, const Report& report) { reported = report.text(); });
    const std::string text =
        *exportTree("a.bt.json", sourcesOf(treeText(R"({"id": "x", "type": "Check", "params": {"when": "1 % n > 0"}})",
                                                    R"("n": {"type": "int"})")));
    Guard guard;
    Agent(*loadBytes(text, registry, "a.export.json")).tick(guard, 1);
    QVERIFY2(reported.starts_with("a.export.json:13:15: error: node \"x\""), reported.c_str());
}

void ExportTest::aRunningSubtreeOutlastsTheMoveToAnExport() {
    Scratch folder;
    const std::string main = writeProject(folder);
    const Registry<Guard> registry = guardNodes();
    Guard guard;
    Agent agent(*load(main, registry));
    agent.tick(guard, 1);
    const std::vector<NodeIndex> running = agent.runningNodes();
    QCOMPARE(running.size(), std::size_t{5});
    agent.reload({agent.tree(), *loadBytes(*exportTree(main), registry)}, guard);
    QCOMPARE(agent.runningNodes(), running);
}

void ExportTest::randomTreesRunAsTheirExportsDo() {
    const Registry<RandomGame> registry = randomGameRegistry();
    COPSE_VERIFY_EMPTY(findCounterexample(300, [&registry] {
        const RandomCase given = pickCase();
        const Tree<RandomGame> source = *load(kMainFile, registry, given.sources());
        const Result<Tree<RandomGame>> exported = loadBytes(exportProgram(source), registry);
        const auto callsOf = [&given](const Tree<RandomGame>& tree) {
            RandomGame game{&tree, given.seed};
            Agent agent(tree, given.seed);
            for (const Stimulus& stimulus : given.ticks) {
                ++game.tick;
                agent.set("flag", stimulus.flag);
                agent.set("n", stimulus.n);
                game.calls.emplace_back(nameOf(agent.tick(game, kTickSeconds)));
            }
            return game.calls;
        };
        return exported && callsOf(*exported) == callsOf(source) ? "" : textOf(exported.problems) + given.text();
    }));
}

COPSE_SUITE(ExportTest);

} // namespace
} // namespace copse::test

#include "export_test.moc"
