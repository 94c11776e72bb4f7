#include "editor/support/rig.h"
#include "support/process.h"

namespace copse::test {
namespace {

// In the interrupted meal, the player appears in front of the feeding skeleton on tick 150.
constexpr int kSoonAfter = 200;

class FeedFirstTest : public QObject {
    Q_OBJECT

private slots:
    void theShippedTreeDropsItsMeal() {
        Rig rig;
        rig.run.playback()->runTicks(kSoonAfter);
        QVERIFY(rig.entity("s1")["alert"].flag());
        QVERIFY(!rig.entity("s1")["eating"].flag());
    }

    void draggingFeedAheadOfHuntKeepsTheSkeletonEating() {
        Rig rig;
        rig.run.playback()->runTicks(100);
        QVERIFY(rig.entity("s1")["eating"].flag());

        rig.drag(rig.onNode("feed"), rig.onNode("hunt", -0.2));
        QCOMPARE(rig.childrenOf("priorities"), "feed hunt patrol");
        QCOMPARE(rig.document().history().count(), 1);

        // The world was not reset: the edit reaches the skeleton in the middle of its meal.
        rig.run.playback()->runTicks(kSoonAfter - 100);
        const Json skeleton = rig.entity("s1");
        const Json player = rig.entity("player");
        QCOMPARE(skeleton["facing"].number(), 0.0);
        QCOMPARE(player["y"], skeleton["y"]);
        QVERIFY(player["x"].number() > skeleton["x"].number() && player["x"].number() < skeleton["x"].number() + 8);
        QVERIFY(skeleton["eating"].flag());
        QVERIFY(!skeleton["alert"].flag());
        QCOMPARE(rig.glowOf("eat").mark, editor::Mark::Running);
        const std::int64_t eatenInEditor = rig.entity("c1")["eaten"].integer();

        rig.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!rig.document().isModified());
        const Finished finished =
            runCopse({"run", rig.files.path("interrupted-meal.scenario.json"), "--ticks", "400", "--states"});
        QCOMPARE(finished.exitCode, 0);
        const Json::Array states = finished.jsonLines();
        QCOMPARE(states.size(), 401U);
        QCOMPARE(states[kSoonAfter]["entities"].items()[0], skeleton);
        QCOMPARE(states[kSoonAfter]["entities"].items()[1]["eaten"].integer(), eatenInEditor);

        rig.key(Qt::Key_F5, Qt::ShiftModifier);
        for (const Json& state : states) {
            QCOMPARE(rig.run.recorder()->simulation().state(), state);
            rig.run.playback()->runTicks(1);
        }
    }
};

COPSE_SUITE(FeedFirstTest);

} // namespace
} // namespace copse::test

#include "feed_first_test.moc"
