#include "editor/support/rig.h"
#include "running/world_tools.h"

#include <QApplication>
#include <QMenu>
#include <QToolButton>

namespace copse::test {
namespace {

class OtherWorldsTest : public QObject {
    Q_OBJECT

    static void hold(Rig& rig, Qt::Key key, int ticks) {
        QTest::keyPress(rig.window.windowHandle(), key);
        rig.run.playback()->runTicks(ticks);
    }

    static void letGo(const Rig& rig, Qt::Key key) { QTest::keyRelease(rig.window.windowHandle(), key); }

private slots:
    void theKeyboardPlaysTheDuellist() {
        Rig rig("against-random.scenario.json", "duel");
        const double start = rig.entity("player")["x"].number();
        hold(rig, Qt::Key_A, 20);
        letGo(rig, Qt::Key_A);
        QVERIFY(rig.entity("player")["takenOver"].flag());
        QVERIFY(rig.entity("player")["x"].number() < start);
        hold(rig, Qt::Key_W, 30);
        QCOMPARE(rig.entity("player")["stance"], Json("high"));
        hold(rig, Qt::Key_Shift, 2);
        QVERIFY(rig.entity("player")["blocking"].flag());
        letGo(rig, Qt::Key_Shift);
        hold(rig, Qt::Key_Space, 2);
        QCOMPARE(rig.entity("player")["phase"], Json("wind_up"));
    }

    void theResetShortcutHandsTheDuellistBackToItsTree() {
        Rig rig("against-random.scenario.json", "duel");
        rig.key(Qt::Key_D);
        rig.key(Qt::Key_F5, Qt::ShiftModifier);
        rig.run.playback()->runTicks(1);
        QVERIFY(!rig.entity("player")["takenOver"].flag());
    }

    void editingKeysLeaveTheDuellistAloneAndEscapeHandsItBack() {
        const Rig rig("against-random.scenario.json", "duel");
        rig.key(Qt::Key_Shift);
        rig.canvas().setFocus();
        rig.key(Qt::Key_Right);
        QVERIFY(!rig.entity("player")["takenOver"].flag());
        for (QWidget* place : QWidgetList{&rig.canvas(), &rig.find<editor::WorldView>()}) {
            place->setFocus();
            rig.key(Qt::Key_D);
            QVERIFY(rig.entity("player")["takenOver"].flag());
            rig.key(Qt::Key_Escape);
            QVERIFY(!rig.entity("player")["takenOver"].flag());
        }
    }

    void watchingTheOtherFighterShowsItsTree() {
        Rig rig("against-random.scenario.json", "duel");
        QCOMPARE(rig.document().path(), rig.files.path("duel.bt.json"));
        rig.run.playback()->runTicks(1);
        const Vec2 size = rig.run.recorder()->simulation().world().size();
        // The floor's place in the picture is the world's own business, so look for the fighter along the middle.
        for (int quarter = 1; quarter < 4 * size.x && rig.run.watched() != "player"; ++quarter) {
            rig.click(rig.inWorld({quarter / 4.0, size.y / 2}));
        }
        QCOMPARE(rig.run.watched(), "player");
        QCOMPARE(rig.document().path(), rig.files.path("random.bt.json"));
    }

    void aTapOfAKeyStepsTheHero() {
        Rig rig("corridor.scenario.json", "kitten");
        rig.key(Qt::Key_D);
        rig.run.playback()->runTicks(3);
        QCOMPARE(rig.entity("hero")["x"], Json(17));
    }

    void aTreatFromTheMouseTurnsTheKitten() {
        Rig rig("corridor.scenario.json", "kitten");
        QApplication::processEvents();
        rig.click(rig.centreOf(rig.find<QToolButton>("Treat")));
        rig.click(rig.inWorld({9.5, 0.5}));
        QCOMPARE(rig.run.recorder()->simulation().state()["fields"]["goals"].items().at(0).items().at(9), Json(0));
        rig.run.playback()->runTicks(1);
        QCOMPARE(rig.entity("kitten")["x"], Json(8));
    }

    void oneMapShowsAtATime() {
        const Rig rig("kitten.scenario.json", "kitten");
        auto& view = rig.find<editor::WorldView>();
        std::vector<std::string> maps;
        for (const sim::Overlay& overlay : rig.run.recorder()->simulation().world().overlays()) {
            if (overlay.exclusive) {
                maps.push_back(overlay.name);
            }
        }
        QVERIFY(maps.size() > 2);
        QApplication::processEvents();
        const QImage first = view.grab().toImage();
        QMenu* menu = rig.find<editor::WorldTools>().viewMenu();
        menu->popup({});
        const QList<QAction*> actions = menu->actions();
        QAction* second = *std::ranges::find(actions, QString::fromStdString(maps[1]), &QAction::text);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(second).center());
        for (const std::string& map : maps) {
            QCOMPARE(view.showsOverlay(map), map == maps[1]);
        }
        QVERIFY(view.grab().toImage() != first);
    }
};

COPSE_SUITE(OtherWorldsTest);

} // namespace
} // namespace copse::test

#include "other_worlds_test.moc"
