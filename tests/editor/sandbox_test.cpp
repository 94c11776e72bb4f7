// Trees that no world runs.

#include "editor/support/rig.h"
#include "support/process.h"
#include "support/text.h"
#include "widgets/dock.h"
#include "workbench/file_commands.h"

#include <QListWidget>

namespace copse::test {
namespace {

using editor::Mark;

class SandboxTest : public QObject {
    Q_OBJECT
private slots:
    void aTreeWithNoWorldRunsInTheSandbox() {
        Rig rig(nullptr);
        const std::string tree = rig.files.write("sentry.bt.json", R"({"copse": 1,
        "nodes": {"See": {"kind": "condition"}, "Act": {"kind": "action"}},
        "root": {"id": "top", "type": "ReactiveSelector", "children": [
          {"type": "Sequence", "children": [{"id": "see", "type": "See"}, {"id": "chase", "type": "Act"}]},
          {"id": "rest", "type": "Act"}]}})");
        QVERIFY(rig.window.files().tryOpen(QString::fromStdString(tree)).empty());
        QVERIFY(rig.run.standIns() != nullptr && rig.run.isPlaying());
        rig.press("F5 Shift+F5 F10 F10");
        QCOMPARE(rig.glowOf("rest").mark, Mark::Running);
        const QPointF succeed = editor::resultButtonOf(rig.cardOf("see"), 0).center();
        rig.click(rig.canvas().mapTo(&rig.window, rig.canvas().camera().toView(succeed).toPoint()));
        rig.press("F10");
        QCOMPARE(rig.glowOf("chase").mark, Mark::Running);

        const std::string script = rig.files.path("a.script.json");
        answering({script}, [&rig] { rig.search("F1", "as script"); });
        QCOMPARE(runCopse({"trace", tree, "--script", script}).jsonLines().at(2)["calls"],
                 jsonOf(R"(["see:S", "rest:halt", "chase:start", "chase:R"])"));

        rig.click(rig.onNode("chase"));
        rig.press("F3 F3");
        QCOMPARE(tagsOf(rig, "chase").given, Mark::Failure);
        rig.run.playback()->runTicks(20);
        QVERIFY(!tagsOf(rig, "top").dithers); // A branch that keeps failing leaves the running one alone.
    }

    void aRunSaysWhichValueAnEditHasLost() {
        for (const bool isInThePast : {false, true}) {
            Rig rig(nullptr);
            const std::string tree =
                rig.files.write("miser.bt.json", treeText(R"({"type": "Set", "params": {"key": "gold", "value": 500}})",
                                                          R"("gold": {"type": "int"})"));
            QVERIFY(rig.window.files().tryOpen(QString::fromStdString(tree)).empty());
            rig.run.setPlaying(false);
            rig.run.playback()->runTicks(10);
            if (isInThePast) {
                rig.run.seek(5);
            }
            rig.document().edit("Drop the key", [](editor::Draft& draft) {
                draft.file.blackboard.erase("gold");
                draft.file.root->type = "Running";
                draft.file.root->params = Json::object();
            });
            QApplication::processEvents();
            if (isInThePast) {
                rig.press("F10");
            }
            QVERIFY2(rig.notice().contains("In this run") && rig.notice().contains("gold"), qPrintable(rig.notice()));
            const auto* log = rig.window.findChild<editor::Dock*>("log")->findChild<QListWidget*>();
            QCOMPARE(log->findItems("gold", Qt::MatchContains).size(), 1);
        }
    }

    void aRunSaysWhenItDropsItsStart() {
        Rig rig(nullptr);
        const std::string leaves = repeated(R"({"type": "Failure"}, )", 10'000) + R"({"type": "Running"})";
        const std::string tree =
            rig.files.write("big.bt.json", treeText(R"({"type": "Selector", "children": [)" + leaves + "]}"));
        QVERIFY(rig.window.files().tryOpen(QString::fromStdString(tree)).empty());
        rig.run.setPlaying(false);
        for (int edit = 0; edit < 60 && rig.run.target()->firstTick() == 0; ++edit) {
            rig.run.playback()->runTicks(70);
            rig.document().edit("Drop a leaf", [](editor::Draft& draft) {
                draft.file.root->children.erase(draft.file.root->children.begin());
            });
            QApplication::processEvents();
        }
        QVERIFY(rig.run.target()->firstTick() > 0);
        QVERIFY2(rig.notice().contains("its start has been dropped"), qPrintable(rig.notice()));
    }

    void ditheringIsShownOnTheNodeThatDecides() {
        Rig rig(nullptr);
        const std::string tree = rig.files.write("hasty.bt.json", treeText(R"({"id": "top", "type": "Timeout",
        "params": {"seconds": 0.01}, "children": [{"id": "rest", "type": "Running"}]})"));
        QVERIFY(rig.window.files().tryOpen(QString::fromStdString(tree)).empty());
        rig.press("F5");
        rig.run.playback()->runTicks(20);
        QVERIFY(tagsOf(rig, "top").dithers);
        QVERIFY2(why(rig).contains("Warning: Timeout on Running keeps restarting Running."), qPrintable(why(rig)));
        QVERIFY(rig.window.findChild<QWidget*>("agents")->windowTitle().endsWith(" 1"));
    }
};

COPSE_SUITE(SandboxTest);

} // namespace
} // namespace copse::test

#include "sandbox_test.moc"
