#include "debugging/blackboard_panel.h"
#include "editor/support/rig.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>

namespace copse::test {
namespace {

using editor::Mark;

class PlayingTest : public QObject {
    Q_OBJECT

    static std::int64_t tickOf(const Rig& rig) { return rig.run.recorder()->simulation().tick(); }

private slots:
    void playPauseStepAndReset() {
        Rig rig;
        const std::string start = rig.run.recorder()->simulation().hashText();
        rig.key(Qt::Key_F10);
        QCOMPARE(tickOf(rig), 1);
        rig.click(rig.centreOf(rig.find<QToolButton>("play")));
        QVERIFY(rig.run.isPlaying());
        QTRY_VERIFY(tickOf(rig) > 1); // The timer really drives it.
        rig.key(Qt::Key_F5);
        QVERIFY(!rig.run.isPlaying());
        rig.key(Qt::Key_F5, Qt::ShiftModifier);
        QCOMPARE(tickOf(rig), 0);
        QCOMPARE(rig.run.recorder()->simulation().hashText(), start);
    }

    void speedScalesTheTicksInAFrame() {
        Rig rig;
        rig.run.playback()->advance(0.5);
        QCOMPARE(tickOf(rig), 30);
        rig.key(Qt::Key_BracketRight, Qt::ControlModifier);
        QCOMPARE(rig.find<QComboBox>("speed").currentText(), "2×");
        rig.run.playback()->advance(0.5);
        QCOMPARE(tickOf(rig), 90);
    }

    void everyFrameShowsOneNewTick() {
        Rig rig;
        for (int frame = 1; frame <= 100; ++frame) {
            rig.run.playback()->advance(std::ceil(rig.run.playback()->secondsToNextFrame() * 1000) /
                                        1000); // A timer counts milliseconds.
            QCOMPARE(tickOf(rig), frame);
        }
    }

    void nodesShowTheInterruption() {
        Rig rig;
        rig.run.playback()->runTicks(149);
        QCOMPARE(rig.glowOf("eat").mark, Mark::Running);
        QCOMPARE(rig.glowOf("feed").mark, Mark::Running);
        QCOMPARE(rig.glowOf("sees-player").mark, Mark::Failure);
        QCOMPARE(rig.glowOf("patrol").mark, Mark::None);
        rig.key(Qt::Key_F10);
        QCOMPARE(rig.glowOf("eat").mark, Mark::Halted);
        QCOMPARE(rig.glowOf("eat").strength, 1.0);
        QCOMPARE(rig.glowOf("sees-player").mark, Mark::Success);
        QCOMPARE(rig.glowOf("sees-player").earlier, Mark::Failure);
        QCOMPARE(rig.glowOf("chase").mark, Mark::Running);

        // The halt lasted one tick, and is still there to see half a second later.
        rig.run.playback()->runTicks(30);
        QCOMPARE(rig.glowOf("eat").earlier, Mark::Halted); // Paused, it is not taken for this tick's.
        rig.run.setPlaying(true);
        QCOMPARE(rig.glowOf("eat").mark, Mark::Halted);
        QVERIFY(rig.glowOf("eat").strength > 0.5 && rig.glowOf("eat").strength < 1);
        rig.run.playback()->runTicks(120);
        QCOMPARE(rig.glowOf("eat").mark, Mark::None);

        rig.doubleClick(rig.onNode("chase"));
        QCOMPARE(rig.glowOf("attack").mark, Mark::Running);
    }

    void statusesReachTheScreen() {
        Rig rig;
        const QPoint onBorder = rig.canvas().mapFrom(&rig.window, rig.onNode("eat", 0.25, 1));
        const auto isAmber = [&] {
            const QImage picture = rig.canvas().grab(QRect(onBorder - QPoint(0, 2), QSize(1, 5))).toImage();
            bool found = false;
            for (int y = 0; y < picture.height(); ++y) {
                found = found || picture.pixelColor(0, y).red() > picture.pixelColor(0, y).blue() + 80;
            }
            return found;
        };
        QVERIFY(!isAmber());
        rig.run.playback()->runTicks(100);
        QVERIFY(isAmber());
    }

    void clickingASkeletonWatchesIt() {
        Rig rig("skeleton.scenario.json");
        const QAbstractItemModelTester tester(&rig.find<editor::BlackboardPanel>().model());
        rig.run.playback()->runTicks(2);
        QCOMPARE(rig.run.watched(), "s1");
        QCOMPARE(rig.liveValue("health").toDouble(), rig.entity("s1")["health"].number());
        QVERIFY(rig.entity("s1")["health"] != rig.entity("s3")["health"]);

        const Json other = rig.entity("s3");
        rig.click(rig.inWorld({other["x"].number(), other["y"].number()}));
        QCOMPARE(rig.run.watched(), "s3");
        QCOMPARE(rig.find<QComboBox>("agent").currentText(), "s3");
        QCOMPARE(rig.liveValue("health").toDouble(), other["health"].number());
        QCOMPARE(rig.glowOf("priorities").mark, Mark::Running); // At once, though the world is paused.
    }

    void theBlackboardNamesEntities() {
        Rig rig;
        const QAbstractItemModelTester tester(&rig.find<editor::BlackboardPanel>().model());
        QCOMPARE(rig.liveValue("health"), "40.00"); // Before the first tick too.
        QCOMPARE(rig.liveValue("meal"), "none");
        rig.run.playback()->runTicks(150);
        QCOMPARE(rig.liveValue("meal"), "c1");
        QCOMPARE(rig.liveValue("target"), "player");
        QCOMPARE(rig.liveValue("last_known"), "10.50, 4.50");
        QCOMPARE(rig.liveValue("Chase / speed"), "2.80");
    }

    void wasdWalksThePlayer_data() {
        QTest::addColumn<bool>("canvasHasFocus");
        QTest::newRow("from the start") << false;
        QTest::newRow("while editing") << true;
    }

    void wasdWalksThePlayer() {
        QFETCH(bool, canvasHasFocus);
        Rig rig;
        rig.run.playback()->runTicks(150);
        if (canvasHasFocus) {
            rig.click(rig.onNode("feed"));
        }
        for (const auto& [key, way] :
             {std::pair{Qt::Key_W, Vec2{0, -1}}, {Qt::Key_A, {-1, 0}}, {Qt::Key_S, {0, 1}}, {Qt::Key_D, {1, 0}}}) {
            const Json before = rig.entity("player");
            QTest::keyPress(rig.window.windowHandle(), key);
            rig.run.playback()->runTicks(10);
            QTest::keyRelease(rig.window.windowHandle(), key);
            rig.run.playback()->runTicks(10);
            const Json after = rig.entity("player");
            const Vec2 moved{after["x"].number() - before["x"].number(), after["y"].number() - before["y"].number()};
            QVERIFY(distance(moved, way * 0.6) < 1e-9);
        }
    }

    void spaceStrikes() {
        Rig rig;
        rig.run.playback()->runTicks(300);
        const double before = rig.entity("s1")["health"].number();
        rig.key(Qt::Key_Space);
        rig.run.playback()->runTicks(1);
        QCOMPARE(rig.entity("s1")["health"].number(), before - 34);
    }

    void typingInAFieldDoesNotWalk() {
        Rig rig;
        rig.click(rig.onNode("feed"));
        rig.type("name", "was dead");
        QVERIFY(std::ranges::all_of(rig.run.recorder()->timeline().inputs(), [](const sim::TimedInput& timed) {
            return std::holds_alternative<sim::TreeChange>(timed.input);
        }));
    }

    void aKeyIsLetGoWithTheFocus() {
        Rig rig;
        rig.run.playback()->runTicks(150);
        QTest::keyPress(rig.window.windowHandle(), Qt::Key_W);
        rig.key(Qt::Key_K, Qt::ControlModifier);
        rig.run.playback()->runTicks(10);
        QCOMPARE(rig.entity("player")["y"].number(), 4.5);
    }

    void editingAnotherBranchLeavesTheMealAlone() {
        Rig rig;
        rig.run.playback()->runTicks(100);
        const Json skeleton = rig.entity("s1");
        QVERIFY(skeleton["eating"].flag());
        rig.click(rig.onNode("hunt"));
        rig.press("Ctrl+E");
        QCOMPARE(rig.entity("s1"), skeleton);
        QCOMPARE(rig.glowOf("eat").mark, Mark::Running);
        QCOMPARE(rig.liveValue("meal"), "c1");

        rig.click(rig.onNode("eat"));
        rig.press("Del");
        QVERIFY(!rig.entity("s1")["eating"].flag());
        QCOMPARE(rig.liveValue("meal"), "c1");
    }

    void anEditThatChangesNoBehaviourChangesNoRun_data() {
        QTest::addColumn<QString>("world");
        for (const char* world : {"skeleton", "duel", "kitten"}) {
            QTest::newRow(world) << world;
        }
    }

    void anEditThatChangesNoBehaviourChangesNoRun() {
        QFETCH(QString, world);
        Rig rig(qPrintable(world + ".scenario.json"), qPrintable(world));
        rig.run.playback()->runTicks(600);
        const std::string hash = rig.run.recorder()->simulation().hashText();
        rig.run.playback()->reset();
        for (int edit = 0; edit < 20; ++edit) {
            rig.run.playback()->runTicks(30);
            rig.search("Esc Home F2", QString::number(edit));
        }
        QCOMPARE(rig.steps(), 20);
        QCOMPARE(rig.run.recorder()->simulation().hashText(), hash);
    }

    void aParameterEditReachesTheWorld() {
        Rig rig;
        rig.run.playback()->runTicks(100);
        rig.click(rig.onNode("eat"));
        rig.type("params/fov", "20");
        rig.run.playback()->runTicks(1);
        QCOMPARE(rig.entity("s1")["fov"].number(), 20.0);
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        rig.run.playback()->runTicks(1);
        QCOMPARE(rig.entity("s1")["fov"].number(), 45.0);
    }

    void anUnsavedSubtreeEditReachesTheWorldUntilItIsDiscarded() {
        Rig rig;
        rig.doubleClick(rig.onNode("chase"));
        rig.click(rig.onNode("strike"));
        rig.type("params/damage", "50");
        rig.run.playback()->runTicks(300);
        QCOMPARE(rig.entity("player")["health"].number(), 50.0);
        answering({QMessageBox::Discard}, [&] { rig.key(Qt::Key_W, Qt::ControlModifier); });
        for (int tick = 0; tick < 120 && rig.entity("player")["health"].number() == 50; ++tick) {
            rig.run.playback()->runTicks(1); // The pause between blows outlasts the edit.
        }
        QCOMPARE(rig.entity("player")["health"].number(), 46.0);
    }

    void anErrorLeavesTheLastGoodTreeRunningAndIsListed() {
        Rig rig;
        rig.run.playback()->runTicks(100);
        rig.dropFromPalette("Sequence", rig.onNode("hunt", -0.2));
        const std::string empty = rig.document().current();
        rig.run.playback()->runTicks(10);
        QVERIFY(rig.entity("s1")["eating"].flag());
        QVERIFY(rig.notice().contains("last version"));

        rig.doubleClick(rig.onNode("chase"));
        QListWidget& problems = rig.listIn("problems");
        QCOMPARE(problems.count(), 1);
        rig.click(rig.onItem(problems, "skeleton.bt.json, Sequence: Sequence needs at least one child"));
        QCOMPARE(rig.document().path(), rig.files.path("skeleton.bt.json"));
        QCOMPARE(rig.document().current(), empty);

        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(problems.count(), 0);
        QCOMPARE(rig.notice(), "");
    }

    void runTimeErrorsAreLoggedOnceAndLeadToTheirNode() {
        Rig rig;
        rig.openText("broken.bt.json", R"({"copse": 1, "blackboard": {"n": {"type": "int"}}, "root":
            {"type": "Sequence", "children": [{"id": "bad", "type": "Check", "params": {"when": "1 / n > 0"}}]}})");
        QVERIFY(rig.notice().contains("not running"));
        rig.click(rig.centreOf(rig.find<QPushButton>({}, rig.window.findChild<QWidget*>("notice"))));
        rig.run.playback()->runTicks(5);
        QListWidget& log = rig.listIn("log");
        QCOMPARE(log.count(), 1);
        rig.click(rig.onItem(log, "Tick 5 · s1 · division by zero (5 times)"));
        QCOMPARE(rig.document().current(), "bad");
    }

    void theScenarioCanBeSwitched() {
        Rig rig;
        QVERIFY(rig.entity("orc-1").is(Json::Kind::Null));
        QTest::keyClicks(&rig.find<QComboBox>("scenario"), "Sno");
        QCOMPARE(rig.entity("orc-1")["species"], Json("orc"));
    }
};

COPSE_SUITE(PlayingTest);

} // namespace
} // namespace copse::test

#include "playing_test.moc"
