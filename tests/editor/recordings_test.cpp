// Saving a run from the editor, and opening it in another.

#include "editor/support/rig.h"
#include "support/process.h"
#include "workbench/file_commands.h"

namespace copse::test {
namespace {

class RecordingsTest : public QObject {
    Q_OBJECT

private slots:
    void aRecordingOpensWhereItWasSaved();
    void aDivergingRecordingSaysWhere();
    void aLongRecordingIsReplayedOnlyWhereItIsShown();
};

void RecordingsTest::aRecordingOpensWhereItWasSaved() {
    Scratch elsewhere;
    const std::string file = elsewhere.path("bug.recording.json");
    std::string lastHash;
    {
        Rig rig("skeleton.scenario.json");
        rig.run.playback()->runTicks(50);
        QTest::keyPress(rig.window.windowHandle(), Qt::Key_W);
        rig.run.playback()->runTicks(20);
        QTest::keyRelease(rig.window.windowHandle(), Qt::Key_W);
        rig.click(rig.onNode("patrol"));
        rig.press("Ctrl+E");
        rig.run.playback()->runTicks(80);
        lastHash = rig.run.recorder()->simulation().hashText();
        rig.run.watch("s2");
        rig.run.seek(30);
        answering({file}, [&rig] { rig.search("F1", "save recording"); });
    }
    Rig rig(nullptr, "duel");
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(file)).empty());
    QVERIFY(rig.run.tick() == 30 && rig.run.watched() == "s2" && rig.document().node("patrol")->disabled);
    rig.press("F5");
    rig.run.playback()->advance(10); // It stops at its end.
    QCOMPARE(rig.run.tick(), 150);
    QCOMPARE(rig.run.recorder()->simulation().hashText(), lastHash);
    QVERIFY(rig.run.playback()->divergence().isEmpty());
    rig.click(rig.onNode("patrol"));
    rig.press("Ctrl+E");
    QVERIFY(rig.run.problems().empty()); // Its file was not in use at the end, but had been.

    // Work on its trees is not overwritten by opening it again.
    rig.click(rig.onNode("hunt"));
    rig.press("Ctrl+E Ctrl+S");
    const std::string edited = rig.document().path();
    const std::string saved = contentsOf(edited);
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(file)).empty());
    QVERIFY(!rig.document().node("hunt")->disabled && contentsOf(edited) == saved);
    QVERIFY(rig.notice().contains("The copies that you edited before are still in"));
}

void RecordingsTest::aLongRecordingIsReplayedOnlyWhereItIsShown() {
    Rig rig(nullptr);
    const std::string file = rig.files.path("long.recording.json");
    runCopse({"run", rig.files.path("interrupted-meal.scenario.json"), "--ticks", "40000", "--record", file});
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(file)).empty());
    rig.run.setPlaying(false);
    rig.run.seek(100);
    const debug::History& history = rig.run.target()->history();
    QVERIFY(QTest::qWaitFor([&] { return !history.gapNear(1, 1, 4000) && !rig.run.isFillingHistory(); }, 120'000));
    QVERIFY(history.at(30'000) == nullptr);
}

void RecordingsTest::aDivergingRecordingSaysWhere() {
    Rig rig(nullptr);
    const std::string file = rig.files.path("a.recording.json");
    runCopse({"run", rig.files.path("interrupted-meal.scenario.json"), "--record", file});
    rig.files.write("a.recording.json",
                    QString::fromStdString(contentsOf(file)).replace("\"tick\": 150", "\"tick\": 170").toStdString());
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(file)).empty());
    QVERIFY(QTest::qWaitFor(
        [&rig] { return rig.notice() == "The replay differs from the recording from tick 150 on."; }, 60'000));
}

COPSE_SUITE(RecordingsTest);

} // namespace
} // namespace copse::test

#include "recordings_test.moc"
