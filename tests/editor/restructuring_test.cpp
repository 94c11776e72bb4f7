#include "editor/rig.h"
#include "shell/file_commands.h"
#include "support/process.h"
#include "support/text.h"

#include <QClipboard>
#include <QGuiApplication>

#include <filesystem>

namespace copse::test {
namespace {

constexpr const char* kCaller =
    R"({"copse": 1, "blackboard": {"n": {"type": "int"}, "own": {"type": "int", "scope": "local"}},
  "root": {"id": "top", "type": "Sequence", "children": [
    {"id": "call", "type": "Subtree", "params": {"tree": "sub/add.bt.json"}, "args": {"step": {"expr": "n + 1"}}},
    {"id": "say", "type": "Check", "params": {"when": "n > own && 'n' != 'x'"}}]}})";
constexpr const char* kCallee =
    R"({"copse": 1, "blackboard": {"n": {"type": "int"}, "step": {"type": "int", "scope": "param"}},
  "root": {"id": "add", "type": "Set", "params": {"key": "n", "value": {"expr": "n + step"}}}})";

class RestructuringTest : public QObject {
    Q_OBJECT

    /// Types, with children in brackets.
    static std::string shapeOf(const Node& node) {
        std::string children;
        for (const Node& child : node.children) {
            children += (children.empty() ? "" : " ") + shapeOf(child);
        }
        return (node.disabled ? "-" : "") + node.type + (children.empty() ? "" : '(' + children + ')');
    }

    static std::string hashOf(const Rig& rig) {
        return runCopse({"run", rig.files.path("skeleton.scenario.json"), "--ticks", "900", "--json"})
            .jsonLines()
            .at(0)["hash"]
            .text();
    }

    static const editor::TreeDocument& treeAt(const Rig& rig, const char* name) {
        return *rig.workspace.find(rig.files.path(name));
    }

private slots:
    void aCommandIsOneStep_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("shape");
        // It starts on Do in Sequence(Wait Do(Success) Failure).
        QTest::newRow("add, with no room") << "Ctrl+K" << "runn" << "Sequence(Wait Do(Success) Running Failure)";
        QTest::newRow("add below") << "Up Ins" << "runn" << "Sequence(Wait Do(Success) Failure Running)";
        QTest::newRow("add after") << "Left Ctrl+Shift+K" << "runn" << "Sequence(Wait Running Do(Success) Failure)";
        QTest::newRow("wrap") << "Ctrl+G" << "inverter" << "Sequence(Wait Invert(Do(Success)) Failure)";
        QTest::newRow("wrap two") << "Shift+Right Ctrl+G" << "par" << "Sequence(Wait Parallel(Do(Success) Failure))";
        QTest::newRow("unwrap") << "Ctrl+Shift+G" << "" << "Sequence(Wait Success Failure)";
        QTest::newRow("change type") << "Ctrl+R" << "retry" << "Sequence(Wait Retry(Success) Failure)";
        QTest::newRow("disable") << "Shift+Left Ctrl+E" << "" << "Sequence(-Wait -Do(Success) Failure)";
        QTest::newRow("duplicate") << "Ctrl+D" << "" << "Sequence(Wait Do(Success) Do(Success) Failure)";
        QTest::newRow("cut") << "Ctrl+X" << "" << "Sequence(Wait Failure)";
        QTest::newRow("paste") << "Ctrl+C Home Ctrl+V" << "" << "Sequence(Wait Do(Success) Failure Do(Success))";
        QTest::newRow("paste after") << "Down Ctrl+C Up Ctrl+Shift+V" << ""
                                     << "Sequence(Wait Do(Success) Success Failure)";
        QTest::newRow("delete two") << "Shift+Left Del" << "" << "Sequence(Failure)";
        QTest::newRow("earlier") << "Ctrl+Left" << "" << "Sequence(Do(Success) Wait Failure)";
        QTest::newRow("out") << "Down Ctrl+Up" << "" << "Sequence(Wait Do Success Failure)";
        QTest::newRow("cut the wire") << "Ctrl+L" << "" << "Sequence(Wait Failure)";
        QTest::newRow("make root") << "Ctrl+Shift+P" << "make root" << "Do(Success)";
        QTest::newRow("comment") << "Ctrl+/" << "why" << "Sequence(Wait Do(Success) Failure)";
    }

    void aCommandIsOneStep() {
        QFETCH(QString, keys);
        QFETCH(QString, typed);
        QFETCH(QString, shape);
        Rig rig(nullptr);
        rig.openText("small.bt.json",
                     treeText(R"({"type": "Sequence", "children": [{"type": "Wait", "params": {"seconds": 1}},
            {"id": "do", "type": "Do", "children": [{"type": "Success"}]}, {"type": "Failure"}]})"));
        rig.click(rig.onNode("do"));
        typed.isEmpty() ? rig.press(keys) : rig.search(keys, typed);
        QCOMPARE(shapeOf(*rig.document().root()), shape.toStdString());
        QVERIFY(readDocument(rig.text(), {})); // No id is there twice.
        checkOneStep(rig);
    }

    void theSearchKnowsOtherNames_data() {
        QTest::addColumn<QString>("type");
        for (const auto& [typed, type] :
             std::initializer_list<std::pair<const char*, const char*>>{{"Fallback", "Selector"},
                                                                        {"ReactiveFallback", "ReactiveSelector"},
                                                                        {"ForceSuccess", "Do"},
                                                                        {"Inverter", "Invert"},
                                                                        {"rsel", "ReactiveSelector"},
                                                                        {"sequnce", "Sequence"},
                                                                        {"slector", "Selector"},
                                                                        {"see corp", "SeesCorpse"},
                                                                        {"do", "Do"},
                                                                        {"sleep", "Wait"},
                                                                        {"patrol", "Subtree"}}) {
            QTest::newRow(typed) << type;
        }
    }

    void theSearchKnowsOtherNames() {
        QFETCH(QString, type);
        const Rig rig;
        rig.search("Ctrl+K", QTest::currentDataTag());
        QCOMPARE(rig.current().type, type.toStdString());
    }

    void escapeOrAClickElsewhereClosesTheSearch() {
        const Rig rig;
        rig.press("Ctrl+K");
        const QPointer<QWidget> first = &rig.find<QWidget>("picker");
        rig.press("Esc");
        QVERIFY(first == nullptr || first->isHidden());
        QVERIFY(rig.canvas().hasFocus());
        rig.press("Ctrl+K");
        const QPointer<QWidget> second = &rig.find<QWidget>("picker");
        rig.click(rig.centreOf(rig.find<QWidget>("dockTitle")));
        QVERIFY(second == nullptr || second->isHidden());
        QCOMPARE(rig.steps(), 0);
    }

    void closingTheTreeClosesItsSearch() {
        const Rig rig;
        rig.press("Ctrl+N Ctrl+K");
        const QPointer<QWidget> search = &rig.find<QWidget>("picker");
        rig.press("Ctrl+W");
        QVERIFY(search == nullptr || search->isHidden());
    }

    void aPastedBranchBringsWhatItNeeds() {
        Rig rig;
        rig.click(rig.onNode("feed"));
        rig.press("Ctrl+C");
        QCOMPARE(jsonOf(QGuiApplication::clipboard()->text().toStdString())["branches"].items().at(0)["id"].text(),
                 "feed");
        rig.openText("far/other.bt.json",
                     treeText(R"({"id": "top", "type": "Sequence"})", R"("meal": {"type": "int"})"));
        rig.click(rig.onNode("top"));
        rig.press("Ctrl+V");
        COPSE_VERIFY_EMPTY(textOf(rig.document().problems()));
        QVERIFY(rig.document().node("feed") == nullptr);
        const Document& file = rig.document().content().file;
        QCOMPARE(file.uses.dump(), R"(["../skeleton.nodes.json"])");
        QCOMPARE(file.blackboard["meal"]["type"].text() + file.blackboard["meal2"]["type"].text(), "intentity");
        QVERIFY(file.blackboard.find("target") == nullptr);
        checkOneStep(rig);
    }

    void pastingTakesPlainNodesAndRefusesOtherText() {
        const Rig rig;
        rig.click(rig.onNode("feed"));
        QGuiApplication::clipboard()->setText("Dear Sir");
        rig.press("Ctrl+V");
        QVERIFY(rig.notice().startsWith("The clipboard holds no nodes"));
        QGuiApplication::clipboard()->setText(R"({"type": "Wait", "params": {"seconds": 2}})");
        rig.press("Ctrl+V");
        QCOMPARE(rig.document().node("feed")->children.back().type, "Wait");
        checkOneStep(rig);
    }

    void extractingAndInliningKeepTheBehaviour() {
        const Rig rig;
        const std::string hash = hashOf(rig);
        const std::string shape = shapeOf(*rig.document().root());
        rig.click(rig.onNode("feed"));
        answering({rig.files.path("feed")}, [&] { rig.press("Ctrl+Shift+E"); });
        QCOMPARE(rig.current().params.dump(), R"({"tree": "feed.bt.json"})");
        checkOneStep(rig);
        rig.press("Ctrl+S");
        QCOMPARE(hashOf(rig), hash);

        rig.press("F12");
        QCOMPARE(rig.document().root()->children.size(), 3U);
        rig.press("Alt+Left Ctrl+Shift+I");
        QCOMPARE(shapeOf(*rig.document().root()), shape);
        rig.click(rig.onNode("chase"));
        rig.press("Ctrl+Shift+I Ctrl+S");
        QVERIFY(rig.document().node("chase") == nullptr);
        QCOMPARE(hashOf(rig), hash);
    }

    void aKeysNewNameReachesEveryTreeAsOneStep() {
        Rig rig(nullptr);
        const std::string callee = rig.files.write("sub/add.bt.json", kCallee);
        rig.openText("caller.bt.json", kCaller);
        rig.document().setSelection({{}, "n"});
        rig.search("F2", "count");
        QCOMPARE(rig.document().node("say")->params["when"].text(), "count > own && 'n' != 'x'");
        QCOMPARE(treeAt(rig, "sub/add.bt.json").root()->params.dump(),
                 R"({"key": "count", "value": {"expr": "count + step"}})");
        QCOMPARE(rig.notice(), "Also renamed in add.bt.json.");
        checkOneStep(rig);
        rig.press("Ctrl+Z");
        QVERIFY(!treeAt(rig, "sub/add.bt.json").isModified());
        rig.press("Ctrl+Y Ctrl+S");
        COPSE_VERIFY_CONTAINS(contentsOf(callee), "count + step");
    }

    void aParametersNewNameReachesItsCallers() {
        Rig rig(nullptr);
        rig.files.write("caller.bt.json", kCaller);
        rig.window.files().open(rig.files.path());
        rig.openText("sub/add.bt.json", kCallee);
        rig.document().setSelection({{}, "step"});
        rig.search("F2", "stride");
        QCOMPARE(treeAt(rig, "caller.bt.json").node("call")->args.dump(), R"({"stride": {"expr": "n + 1"}})");
        COPSE_VERIFY_EMPTY(textOf(treeAt(rig, "caller.bt.json").problems()));
        checkOneStep(rig);
    }

    void aStepAcrossTreesWaitsForLaterEditsInTheOthers() {
        Rig rig(nullptr);
        rig.files.write("sub/add.bt.json", kCallee);
        rig.openText("caller.bt.json", kCaller);
        rig.document().setSelection({{}, "n"});
        rig.search("F2", "count");
        rig.press("Ctrl+Tab Home Ctrl+E Alt+Left Ctrl+Z");
        QVERIFY(rig.notice().contains("Undo the later edits there first"));
        QVERIFY(rig.document().content().file.blackboard.find("count") != nullptr);
    }

    void aFilesNewNameReachesTreesAndScenarios_data() {
        QTest::addColumn<QString>("keys");
        QTest::newRow("chase") << "Alt+1 Home F2";
        QTest::newRow("skeleton") << "Alt+1 End F2";
    }

    void aFilesNewNameReachesTreesAndScenarios() {
        QFETCH(QString, keys);
        const Rig rig;
        const std::string former = rig.files.path(std::string(QTest::currentDataTag()) + ".bt.json");
        const std::string hash = hashOf(rig);
        const std::string before =
            contentsOf(rig.files.path("skeleton.bt.json")) + contentsOf(rig.files.path("skeleton.scenario.json"));
        answering({[&](QDialog&) { rig.search({}, "pursue"); }}, [&] { rig.press(keys); });
        QVERIFY(!std::filesystem::exists(former) && std::filesystem::exists(rig.files.path("pursue.bt.json")));
        QCOMPARE(hashOf(rig), hash);
        QVERIFY(rig.run.problems().empty() && !rig.document().isModified());
        QCOMPARE(rig.steps(), 1);

        rig.press("Ctrl+Z");
        QVERIFY(std::filesystem::exists(former) && !std::filesystem::exists(rig.files.path("pursue.bt.json")));
        QCOMPARE(contentsOf(rig.files.path("skeleton.bt.json")) + contentsOf(rig.files.path("skeleton.scenario.json")),
                 before);
    }

    void aFileIsNeverRenamedOverAnother() {
        const Rig rig;
        const std::string other = contentsOf(rig.files.path("patrol.bt.json"));
        answering({[&](QDialog&) { rig.search({}, "patrol"); }}, [&] { rig.press("Alt+1 Home F2"); });
        QVERIFY(rig.notice().contains("patrol.bt.json"));
        QCOMPARE(contentsOf(rig.files.path("patrol.bt.json")), other);
        QCOMPARE(rig.steps(), 0);
    }
};

COPSE_SUITE(RestructuringTest);

} // namespace
} // namespace copse::test

#include "restructuring_test.moc"
