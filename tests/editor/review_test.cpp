// Tests, warnings, changes, conflicts and imports, in the editor.

#include "catalog/worlds.h"
#include "editor/support/rig.h"
#include "review/comparison_chart.h"
#include "support/process.h"
#include "support/sketch.h"
#include "support/text.h"
#include "workbench/file_commands.h"

#include <copse/merge/merge.h>
#include <copse/write/write_document.h>

#include <QAbstractButton>
#include <QAction>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QPushButton>
#include <QTextEdit>

namespace copse::test {
namespace {

class ReviewTest : public QObject {
    Q_OBJECT
private slots:
    void testsRunOnUnsavedEditsAndLeadToTheFailure();
    void aFileThatChangedJustBeforeTheTestsDoesNotOutdateThem();
    void aRunOfTestsCanBeStopped();
    void anExceptionInARunOfTestsOnlyEndsThatRun();
    void coverageIsPaintedOnTheTree();
    void aWarningCanBeSilencedOnItsNode();
    void changesSinceGitHeadArePainted();
    void changesFromAnotherFileArePainted();
    void conflictsAreSettledOneByOne();
    void twoVersionsAreComparedOverSeeds();
    void aComparisonThatIsRunAgainHasTheLatestEdits();
    void aComparisonClosesWithItsFolder();
    void aSavedTreeOutsideGitIsComparedWithHowItOpened();
    void resultsDoNotOutliveTheirFolder();
    void anImportOpensWithItsReport();
    void changesSinceTheSavedFileEndWithEachSave();
    void aUsersGameIsTestedAndComparedWithTheCommandThatTheyType();
    void aSandboxKeepsItsLeavesAndIsSavedReopenedAndTested();
};

constexpr int kPatienceMs = 120'000;

QString remarkOn(const editor::TreeCanvas& canvas, const std::string& id) {
    const editor::Remark* remark = canvas.scene().cards().at(canvas.scene().find(id)).remark;
    return remark != nullptr ? remark->label : "none";
}

void command(const Rig& rig, const char* name) {
    rig.window.findChild<QAction*>(name)->trigger();
}

/// Leaves the two short scenarios.
void dropLongScenarios(const Rig& rig) {
    for (const std::string name : {"horde", "skeleton", "snowball"}) {
        QFile::remove(QString::fromStdString(rig.files.path(name + ".scenario.json")));
    }
}

QString summary(const Rig& rig) {
    return rig.find<QLabel>("testSummary").text();
}

QString summaryOnceDone(const Rig& rig) {
    return QTest::qWaitFor([&rig] { return summary(rig).endsWith('.'); }, kPatienceMs) ? summary(rig) : "never done";
}

bool waitForMetrics(const editor::ComparisonChart& chart) {
    return QTest::qWaitFor([&chart] { return !chart.metrics().empty(); }, kPatienceMs);
}

void ReviewTest::testsRunOnUnsavedEditsAndLeadToTheFailure() {
    const Rig rig;
    dropLongScenarios(rig);
    rig.press("Ctrl+Shift+T");
    QCOMPARE(summaryOnceDone(rig), "23 passed.");
    rig.click(rig.onNode("hunt"));
    rig.press("Ctrl+E");
    QVERIFY(summary(rig).contains("before the last edit"));
    rig.click(rig.button("Run Tests"));
    QCOMPARE(summaryOnceDone(rig), "3 failed and 20 passed.");
    QListWidget& list = rig.listIn("tests");
    QVERIFY2(list.item(0)->text().contains("Eat is halted"), qPrintable(list.item(0)->text()));
    rig.click(rig.onItem(list, list.item(0)->text()));
    QCOMPARE(rig.run.tick(), 150);
    QVERIFY2(list.item(1)->text().contains(R"("Eat" in skeleton.bt.json, running)"), qPrintable(list.item(1)->text()));
    QCOMPARE(rig.glowOf("eat").mark, editor::Mark::Running);
}

void ReviewTest::aFileThatChangedJustBeforeTheTestsDoesNotOutdateThem() {
    Rig rig;
    dropLongScenarios(rig);
    const std::string scenario = rig.files.path("interrupted-meal.scenario.json");
    QCOMPARE(writeFile(scenario, contentsOf(scenario) + '\n'), Problems());
    command(rig, "runTests");
    rig.workspace.noticeChangedSources(); // As the watcher does, a moment after the change.
    QCOMPARE(summaryOnceDone(rig), "23 passed.");
}

void ReviewTest::aRunOfTestsCanBeStopped() {
    const Rig rig;
    Json endless = jsonOf(contentsOf(rig.files.path("snowball.scenario.json")));
    endless.set("expect", jsonOf(R"([{"always": "true", "seeds": "1..100000"}])"));
    QCOMPARE(writeFile(rig.files.path("a.scenario.json"), endless.dump()), Problems());
    rig.press("Ctrl+Shift+T");
    rig.click(rig.button("Stop"));
    QCOMPARE(summary(rig), "Stopped.");
}

void ReviewTest::anExceptionInARunOfTestsOnlyEndsThatRun() {
    sim::WorldTypes worlds = samples::worlds();
    for (sim::WorldType& world : worlds) {
        world.create = [create = world.create](const auto& scenario, const auto& programs, std::uint64_t seed,
                                               auto& sink) {
            return seed == 777 ? throw std::bad_alloc() : create(scenario, programs, seed, sink);
        };
    }
    const Rig rig("interrupted-meal.scenario.json", "skeleton", worlds);
    dropLongScenarios(rig);
    Json scenario = jsonOf(contentsOf(rig.files.path("interrupted-meal.scenario.json")));
    scenario.set("expect", jsonOf(R"([{"always": "true", "seeds": "775..779"}])"));
    QCOMPARE(writeFile(rig.files.path("a.scenario.json"), scenario.dump()), Problems());
    rig.press("Ctrl+Shift+T");
    COPSE_VERIFY_CONTAINS(summaryOnceDone(rig).toStdString(), "could not");
}

void ReviewTest::coverageIsPaintedOnTheTree() {
    const Rig rig;
    dropLongScenarios(rig);
    QCOMPARE(rig.listIn("tests").count(), 0);
    rig.click(rig.button("Show coverage"));
    QCOMPARE(summaryOnceDone(rig), "23 passed.");
    QCOMPARE(remarkOn(rig.canvas(), "eat"), "never failed");
    QCOMPARE(remarkOn(rig.canvas(), "sees-player"), "");
    rig.doubleClick(rig.onNode("chase"));
    QCOMPARE(remarkOn(rig.canvas(), "look-around"), "never ran");
    rig.click(rig.button("Show coverage"));
    QCOMPARE(remarkOn(rig.canvas(), "look-around"), "none");
}

void ReviewTest::aWarningCanBeSilencedOnItsNode() {
    Rig rig;
    rig.openText("a.bt.json", treeText(R"({"id": "c", "type": "Check", "params": {"when": "true"}})"));
    QVERIFY(rig.listIn("problems").item(0)->text().contains("always true"));
    rig.click(rig.onNode("c"), {}, Qt::RightButton);
    rig.clickMenu("Silence Warnings");
    QCOMPARE(rig.listIn("problems").count(), 0);
    QCOMPARE(jsonOf(rig.text())["root"]["silence"], Json::array({"constant-condition"}));
    command(rig, "silence");
    QCOMPARE(rig.listIn("problems").count(), 1);
}

void ReviewTest::changesSinceGitHeadArePainted() {
    const Rig rig;
    rig.press("Ctrl+Shift+H");
    QCOMPARE(remarkOn(rig.canvas(), "eat"), "none"); // There is no repository yet.
    const auto git = [&rig](const std::vector<std::string>& words) {
        return runProgram("git", words, rig.files.path()).exitCode;
    };
    QCOMPARE(git({"init"}) + git({"add", "."}) +
                 git({"-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Base"}),
             0);
    rig.click(rig.onNode("eat"));
    rig.type("params/fov", "30");
    rig.press("Ctrl+S Ctrl+Shift+H");
    QCOMPARE(remarkOn(rig.canvas(), "eat"), "changed");
    rig.click(rig.onNode("smells-crumb"));
    rig.press("Delete");
    QCOMPARE(remarkOn(rig.canvas(), "detect"), "lost a child");
    QCOMPARE(rig.listIn("changes").count(), 2);
    rig.click(rig.button("Show Earlier"));
    QCOMPARE(remarkOn(rig.find<editor::TreeCanvas>({}, &rig.find<QDialog>("earlierTree")), "smells-crumb"), "removed");
    command(rig, "stopComparing");
    QCOMPARE(remarkOn(rig.canvas(), "eat"), "none");
}

void ReviewTest::changesFromAnotherFileArePainted() {
    Rig rig;
    const std::string old = rig.files.write("old.bt.json", writeDocument(treeFrom("R(A(a) b)")));
    rig.openText("new.bt.json", writeDocument(treeFrom("R(A(a b) c)")));
    answering({old}, [&rig] { command(rig, "compareWithFile"); });
    QCOMPARE(remarkOn(rig.canvas(), "b"), "moved");
    QCOMPARE(remarkOn(rig.canvas(), "c"), "added");
}

void ReviewTest::conflictsAreSettledOneByOne() {
    Rig rig;
    Document ours = treeFrom("R(a c)");
    Document theirs = treeFrom("R(a b c)");
    nodeIn(ours, "a").name = "Mine";
    nodeIn(theirs, "a").name = "Yours";
    nodeIn(theirs, "b").name = "Edited";
    rig.openText("m.bt.json", writeDocument(interop::merge({treeFrom("R(a b c)")}, {ours}, {theirs})));
    QCOMPARE(remarkOn(rig.canvas(), "b"), "conflict");
    QVERIFY(hasErrors(rig.document().problems()));
    rig.click(rig.button("Take Theirs"));
    QCOMPARE(rig.document().node("a")->name, "Yours");
    rig.click(rig.button("Keep Ours"));
    QCOMPARE(rig.childrenOf("R"), "a c");
    COPSE_VERIFY_EMPTY(textOf(rig.document().problems()));
    QVERIFY(!rig.window.findChild<QWidget*>("conflicts")->isVisible());
    rig.press("Ctrl+Z");
    QCOMPARE(rig.listIn("conflicts").count(), 1);
}

void ReviewTest::twoVersionsAreComparedOverSeeds() {
    const Rig rig;
    rig.click(rig.onNode("hunt"));
    rig.press("Ctrl+E");
    command(rig, "compareRuns");
    const auto& chart = rig.find<editor::ComparisonChart>();
    QVERIFY(waitForMetrics(chart));
    QVERIFY2(chart.accessibleDescription().contains("player_health: +36 ± 0, higher now"),
             qPrintable(chart.accessibleDescription()));
    QVERIFY(chart.accessibleDescription().contains("skeletons: 0 ± 0, the same"));
}

void ReviewTest::aComparisonThatIsRunAgainHasTheLatestEdits() {
    const Rig rig;
    rig.click(rig.onNode("hunt"));
    rig.press("Ctrl+E");
    command(rig, "compareRuns");
    const auto& chart = rig.find<editor::ComparisonChart>();
    QVERIFY(waitForMetrics(chart));
    COPSE_VERIFY_CONTAINS(chart.accessibleDescription().toStdString(), "player_health: +36 ± 0");
    command(rig, "undo");
    QVERIFY(!rig.document().isModified());
    auto& run = rig.find<QPushButton>({}, &rig.find<QDialog>("comparison"));
    QTest::mouseClick(&run, Qt::LeftButton);
    QVERIFY(QTest::qWaitFor([&run] { return run.text() == "Run"; }, kPatienceMs));
    COPSE_VERIFY_CONTAINS(chart.accessibleDescription().toStdString(), "player_health: 0 ± 0, the same");
}

void ReviewTest::aComparisonClosesWithItsFolder() {
    const Rig rig;
    command(rig, "compareRuns");
    const QPointer<QDialog> comparison = &rig.find<QDialog>("comparison");
    Scratch other;
    rig.window.files().open(other.write("a.bt.json", treeText(R"({"type": "Running"})")));
    QTRY_VERIFY(comparison.isNull());
}

void ReviewTest::aSavedTreeOutsideGitIsComparedWithHowItOpened() {
    const Rig rig;
    rig.click(rig.onNode("hunt"));
    rig.press("Ctrl+E Ctrl+S");
    command(rig, "compareRuns");
    const auto& chart = rig.find<editor::ComparisonChart>();
    QVERIFY(waitForMetrics(chart));
    QVERIFY(chart.accessibleDescription().contains("player_health: +36 ± 0, higher now"));
}

void ReviewTest::resultsDoNotOutliveTheirFolder() {
    const Rig rig;
    command(rig, "runTests");
    const QListWidget& results = rig.listIn("tests");
    QVERIFY(QTest::qWaitFor([&results] { return results.count() > 0; }, kPatienceMs));
    Scratch other;
    rig.window.files().open(other.write("a.bt.json", treeText(R"({"type": "Running"})")));
    QCOMPARE(results.count(), 0);
    QCOMPARE(rig.find<QLabel>("testSummary").text(), "");
}

void ReviewTest::anImportOpensWithItsReport() {
    Rig rig;
    const std::string xml = rig.files.write(
        "in/a.xml", "<root><BehaviorTree ID='Door'><ManualSelector><Open/></ManualSelector></BehaviorTree></root>");
    QString shown;
    const std::function<void(QDialog&)> read = [&shown](QDialog& dialog) {
        shown = dialog.findChild<QTextEdit*>()->toPlainText();
        dialog.accept();
    };
    answering({xml, rig.files.path("in"), read}, [&rig] { command(rig, "import"); });
    QCOMPARE(shapeOf(*rig.document().root()), "ManualSelector(Open)");
    QVERIFY2(shown.contains("no exact equal"), qPrintable(shown));
    COPSE_VERIFY_CONTAINS(contentsOf(rig.files.path("in/Door.import.txt")), "no exact equal");
    answering({rig.files.path("out.xml"), read}, [&rig] { command(rig, "exportBtcpp"); });
    QVERIFY2(shown.contains("Only version 3"), qPrintable(shown));
    COPSE_VERIFY_CONTAINS(contentsOf(rig.files.path("out.xml")), "ManualSelector");
    rig.files.write("in/a.xml", "<root><BehaviorTree/></root>");
    QVERIFY(answering({xml, QMessageBox::Ok}, [&rig] { command(rig, "import"); }).contains("a.xml:1:7: error"));
}

void ReviewTest::changesSinceTheSavedFileEndWithEachSave() {
    const Rig rig;
    command(rig, "compareWithSaved");
    emit rig.window.tabs().frontChanged(); // As when a tab behind it is closed.
    rig.click(rig.onNode("hunt"));
    rig.press("Ctrl+E");
    QCOMPARE(remarkOn(rig.canvas(), "hunt"), "changed");
    rig.press("Ctrl+S");
    QCOMPARE(remarkOn(rig.canvas(), "hunt"), "none");
}

void ReviewTest::aUsersGameIsTestedAndComparedWithTheCommandThatTheyType() {
    Rig rig(nullptr, "minimal");
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(rig.files.path())).empty());
    rig.press("Ctrl+Shift+T");
    QCOMPARE(summaryOnceDone(rig), "0 passed; 2 scenarios left out until you give your game's command.");
    QCOMPARE(rig.listIn("tests").count(), 0);
    rig.click(rig.find<QLineEdit>("gameCommand"));
    rig.write(QString::fromStdString('\'' + builtProgram("copse-minimal") + '\''));
    rig.press("Return");
    QCOMPARE(summaryOnceDone(rig), "5 passed.");

    rig.click(rig.onNode("rest"));
    rig.press("Ctrl+E");
    answering({[](QDialog& dialog) { dialog.accept(); }}, [&rig] { command(rig, "compareRuns"); });
    const auto& chart = rig.find<editor::ComparisonChart>();
    QVERIFY(waitForMetrics(chart));
    QVERIFY2(chart.accessibleDescription().contains("2 ± 0, lower now"), qPrintable(chart.accessibleDescription()));
    chart.window()->close();

    rig.click(rig.button("Run Tests"));
    QCOMPARE(summaryOnceDone(rig), "4 failed and 1 passed.");
    QListWidget& list = rig.listIn("tests");
    rig.click(rig.onItem(list, "each sentry catches"));
    QVERIFY(rig.run.watched() == "east" && rig.run.tick() == 720 && rig.run.picture() != nullptr);
}

void ReviewTest::aSandboxKeepsItsLeavesAndIsSavedReopenedAndTested() {
    Rig rig(nullptr, "minimal");
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(rig.files.path())).empty());
    rig.run.setPlaying(false);
    rig.run.standIns()->setResult(rig.document().path(), "sees", Status::Success);
    rig.run.playback()->runTicks(5);
    rig.run.playback()->reset();
    rig.run.playback()->runTicks(5);
    QCOMPARE(rig.glowOf("chase").mark, editor::Mark::Running);
    typeLiveValue(rig, "sight", "9");
    rig.run.playback()->runTicks(5);
    const std::string hash = rig.run.recorder()->simulation().hashText();

    const std::string path = rig.files.path("alert.scenario.json");
    answering({path}, [&rig] { command(rig, "saveScenario"); });
    Json scenario = jsonOf(contentsOf(path));
    scenario.set("expect", jsonOf(R"([{"always": "(tick > 5 ? 9 : 4) == sight"
}, {"node": "chase", "is": "started", "by": 1}])"));
    QCOMPARE(writeFile(path, scenario.dump()), Problems());
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(path)).empty());
    rig.run.setPlaying(false);
    rig.run.playback()->runTicks(10 - rig.run.tick());
    QCOMPARE(rig.run.recorder()->simulation().hashText(), hash);
    rig.press("Ctrl+Shift+T");
    QCOMPARE(summaryOnceDone(rig), "2 passed; 2 scenarios left out until you give your game's command.");
}

COPSE_SUITE(ReviewTest);

} // namespace
} // namespace copse::test

#include "review_test.moc"
