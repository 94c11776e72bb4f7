// What is on the screen, for the samples and for a tree of production size.

#include "canvas/outline.h"
#include "debugging/agents_panel.h"
#include "debugging/blackboard_panel.h"
#include "debugging/timeline_panel.h"
#include "editor/support/rig.h"
#include "running/world_view.h"
#include "support/text.h"
#include "widgets/dock.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <QTextBrowser>

namespace copse::test {
namespace {

class LargeTreeTest : public QObject {
    Q_OBJECT
private slots:
    void theBruteAndItsRunningPathFitALargeScreen();
    void theRunningPathAndTheOutlineFitASmallScreen();
    void theSamplesOpenWholeAndLegible();
    void unfoldingWhatRunsDoesNotFlicker();
    void aTreeThatNeverRunsShowsOneTick();
    void theTimelineNestsWhatItWasDoing();
    void alikeNodesAreToldApart();
    void theBlackboardHasGroupsPinsAndAFilter();
    void agentsSortByNumberAndByActivity();
    void panelsStayPutOverRestartsAndAFirstRunExplainsItself();
    void helpOpensTheManual();
    void statusColoursCanBeReadAsText();
};

using editor::Card;
using editor::Mark;

void resize(Rig& rig, QSize size) {
    rig.window.resize(size);
    QApplication::processEvents();
    rig.trigger("debugLayout");
    QApplication::processEvents();
    QCOMPARE(rig.window.size(), size);
}

bool isOnScreen(const Rig& rig, const Card& card) {
    const QRect view = rig.canvas().rect().adjusted(0, editor::Framing::kRoomForPath, 0, 0);
    return QRectF(view).adjusted(-1, -1, 1, 1).contains(rig.canvas().camera().transform().mapRect(card.rect));
}

double textSize(const Rig& rig) {
    return editor::Label::kTextSize * rig.canvas().camera().zoom();
}

/// The first node that runs and is not on the screen; empty if there is none. The root may go by the path above.
std::string missingFromPath(const Rig& rig) {
    const debug::Target::State& state = *rig.run.state();
    for (const NodeIndex node : state.running) {
        const std::string& id = state.program.nodes()[node].source->id;
        if (node != 0 && (rig.canvas().scene().find(id) < 0 || !isOnScreen(rig, rig.cardOf(id)))) {
            return id;
        }
    }
    return {};
}

void LargeTreeTest::theBruteAndItsRunningPathFitALargeScreen() {
    Rig rig(nullptr);
    resize(rig, {1920, 1080});
    rig.openBrute();
    std::set<std::string> paths;
    while (rig.run.tick() < 3600) {
        rig.run.playback()->runTicks(20);
        QCOMPARE(missingFromPath(rig), "");
        QVERIFY(textSize(rig) >= 11 && isOnScreen(rig, rig.cardOf(rig.document().root()->id)));
        for (const Node& branch : rig.document().root()->children) {
            QVERIFY(isOnScreen(rig, rig.cardOf(wrappedBy(branch).id)));
        }
        paths.insert(rig.find<QWidget>("runningPath").accessibleDescription().toStdString());
    }
    QVERIFY(paths.size() > 10);
}

void LargeTreeTest::theRunningPathAndTheOutlineFitASmallScreen() {
    Rig rig(nullptr);
    resize(rig, {1366, 728}); // What a window's frame leaves of 768.
    rig.openBrute();
    const auto& outline = rig.find<editor::Outline>();
    while (rig.run.tick() < 3600) {
        rig.run.playback()->runTicks(20);
        QCOMPARE(missingFromPath(rig), "");
        QVERIFY(textSize(rig) >= 11);
        const debug::Target::State& state = *rig.run.state();
        QVERIFY(state.running.empty() ||
                outline.viewport()->rect().contains(
                    outline.rectOf(state.program.nodes()[state.running.back()].source->id).center()));
    }
    for (const char* layout : {"debugLayout", "authorLayout", "playLayout"}) {
        rig.trigger(layout);
        QApplication::processEvents();
        QCOMPARE(rig.window.size(), QSize(1366, 728));
        for (const QTabBar* tabs : rig.window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
            QVERIFY2(!tabs->isVisible() || !rig.window.rect().intersects(tabs->geometry()) ||
                         tabs->sizeHint().width() <= tabs->width(),
                     layout);
        }
    }
    const QSize world = rig.find<editor::WorldView>().size();
    QVERIFY(world.width() * world.height() > 1366 * 728 / 3);
}

void LargeTreeTest::theSamplesOpenWholeAndLegible() {
    for (const char* world : {"duel", "kitten", "skeleton"}) {
        const Rig rig((world + std::string(".scenario.json")).c_str(), world);
        rig.window.findChild<QWidget*>("welcome")->show(); // As on a first run.
        QApplication::processEvents();
        QCOMPARE(rig.window.size(), QSize(1500, 900));
        QVERIFY2(textSize(rig) >= 11, world);
        for (const Card& card : rig.canvas().scene().cards()) {
            QVERIFY2(card.hidden == 0 && isOnScreen(rig, card), world);
        }
    }
}

void LargeTreeTest::unfoldingWhatRunsDoesNotFlicker() {
    Rig rig(nullptr);
    rig.openBrute();
    rig.run.setPlaying(true);
    std::vector<editor::Tick> changes;
    connect(&rig.canvas(), &editor::TreeCanvas::rebuilt, this, [&] { changes.push_back(rig.run.tick()); });
    while (rig.run.tick() < 2000) {
        rig.run.playback()->runTicks(1);
    }
    rig.canvas().disconnect(this);
    QVERIFY(changes.size() > 5);
    for (std::size_t next = 1; next < changes.size(); ++next) {
        QVERIFY(changes[next] - changes[next - 1] >= 24);
    }
}

void LargeTreeTest::aTreeThatNeverRunsShowsOneTick() {
    Rig rig("duel.scenario.json", "duel");
    rig.run.setPlaying(true);
    rig.run.playback()->runTicks(300);
    const debug::Pattern& pattern = rig.run.target()->trace().pattern;
    std::size_t unlit = 0;
    for (NodeIndex node = 0; node < pattern.nodes.size(); ++node) {
        const editor::Glow glow = rig.glowOf(rig.run.state()->program.nodes()[node].source->id);
        QCOMPARE(glow.mark == Mark::None && glow.earlier == Mark::None, pattern.nodes[node].isEmpty());
        unlit += pattern.nodes[node].isEmpty() ? 1 : 0;
    }
    QVERIFY(unlit > 3);
}

void LargeTreeTest::theTimelineNestsWhatItWasDoing() {
    Rig rig(nullptr);
    rig.openBrute();
    rig.run.playback()->runTicks(520);
    auto& timeline = rig.find<editor::TimelinePanel>();
    timeline.repaint();
    std::string atEnd;
    for (const editor::ActivityBar& bar : timeline.bars()) {
        atEnd += bar.last == 520 ? std::to_string(bar.depth) + nodeTitle(bar.source()) + ' ' : "";
    }
    QCOMPARE(atEnd, "0Combat 1Pick attack 2Sweep 3Seek ");
    const auto lunge =
        std::ranges::find(timeline.bars(), "Lunge", [](const editor::ActivityBar& bar) { return bar.source().name; });
    QCOMPARE(lunge->ending, Mark::Failure);
    rig.doubleClick(timeline.mapTo(&rig.window, timeline.rectOf(*lunge).center()));
    QCOMPARE(rig.current().name, "Lunge");
    QVERIFY(!timeline.selectedLane().isNull());
}

void LargeTreeTest::alikeNodesAreToldApart() {
    Rig rig(nullptr);
    rig.openBrute();
    rig.search("Ctrl+P", "cooldown on kick");
    QCOMPARE(rig.current().params["seconds"], 5);
    rig.search("Ctrl+P", "strike in grab");
    QCOMPARE(rig.document().parentOf(rig.document().current())->name, "Grab");
    QVERIFY(isOnScreen(rig, rig.cardOf(rig.document().current())));
    rig.type("params/target", "nobody");
    QVERIFY2(rig.listIn("problems").item(0)->text().startsWith("Strike in Grab: "),
             qPrintable(rig.listIn("problems").item(0)->text()));
}

void LargeTreeTest::theBlackboardHasGroupsPinsAndAFilter() {
    Rig rig(nullptr);
    rig.openBrute();
    auto& table = rig.find<QTableView>({}, &rig.find<editor::BlackboardPanel>());
    const auto keys = [&table] {
        QStringList all;
        for (int row = 0; row < table.model()->rowCount(); ++row) {
            all << table.model()->index(row, 0).data().toString();
        }
        return all.join(' ');
    };
    QVERIFY2(keys().startsWith("WRITTEN BY THE TREE last_known") && keys().contains("GIVEN BY THE GAME aggression"),
             qPrintable(keys()));
    rig.click(rig.find<QLineEdit>("keyFilter"));
    rig.write("leash");
    QCOMPARE(keys(), "leash_radius");
    rig.click(table.viewport()->mapTo(&rig.window, table.visualRect(table.model()->index(0, 0)).center()));
    rig.trigger("pin");
    rig.find<QLineEdit>("keyFilter").clear();
    QVERIFY2(keys().startsWith("PINNED leash_radius WRITTEN"), qPrintable(keys()));
}

void LargeTreeTest::agentsSortByNumberAndByActivity() {
    Rig rig("horde.scenario.json");
    rig.run.playback()->runTicks(2);
    auto& agents = static_cast<editor::AgentsPanel&>(rig.listIn("agents"));
    const auto numberAt = [&agents](int row) { return agents.item(row)->text().section('-', -1).toInt(); };
    QCOMPARE(numberAt(9), numberAt(8) + 1);
    QCOMPARE(numberAt(10), numberAt(9) + 1);
    rig.run.playback()->runTicks(60);
    rig.trigger("sortAgents");
    rig.clickMenu("Sort by Activity");
    QStringList activities;
    for (int row = 0; row < agents.count(); ++row) {
        activities << agents.item(row)->toolTip();
    }
    activities.erase(std::unique(activities.begin(), activities.end()), activities.end());
    QVERIFY(activities.size() > 1);
    QCOMPARE(activities.removeDuplicates(), 0);
}

void LargeTreeTest::panelsStayPutOverRestartsAndAFirstRunExplainsItself() {
    const Scratch files;
    QSettings settings(QString::fromStdString(files.path("settings.ini")), QSettings::IniFormat);
    std::optional<QList<QRect>> first;
    for (int start = 0; start < 4; ++start) {
        editor::Workspace workspace;
        editor::LiveRun run(workspace);
        editor::MainWindow window(workspace, run, samples::worlds(), &settings);
        window.show();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        QTest::qWait(20); // The layout is restored once the window is there.
        auto* welcome = window.findChild<QWidget*>("welcome");
        QCOMPARE(welcome->isVisible(), start == 0);
        QTest::mouseClick(welcome->findChildren<QPushButton*>().back(), Qt::LeftButton);
        QList<QRect> places;
        for (const char* name : {"trees", "outline", "world", "inspector", "why", "timeline", "blackboard"}) {
            places << window.findChild<editor::Dock*>(name)->geometry();
        }
        first = start == 1 ? places : first; // Only then does it have the size that this small screen allows.
        QCOMPARE(places, first.value_or(places));
        window.close();
    }
}

void LargeTreeTest::helpOpensTheManual() {
    const Rig rig(nullptr);
    rig.press("Shift+F1");
    QVERIFY(rig.window.findChild<QTextBrowser*>("manual")->toPlainText().startsWith("The editor"));
    const QListWidget& pages = *rig.window.findChild<QDialog*>("manualWindow")->findChild<QListWidget*>();
    QCOMPARE(pages.item(1)->data(Qt::UserRole).toUrl().fileName(), "concepts.md");
    QCOMPARE(pages.currentItem()->text(), "The editor");
}

void LargeTreeTest::statusColoursCanBeReadAsText() {
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.05 + (0.2126 * linear(color.redF())) + (0.7152 * linear(color.greenF())) +
               (0.0722 * linear(color.blueF()));
    };
    for (const bool isDark : {true, false}) {
        const editor::Theme& theme = editor::Theme::named(isDark);
        for (const QColor& ink : {theme.running, theme.success, theme.failure}) {
            const double ratio = luminance(ink) / luminance(theme.panel);
            QVERIFY2(std::max(ratio, 1 / ratio) >= 4.5, qPrintable(ink.name())); // What WCAG asks of text.
        }
    }
}

COPSE_SUITE(LargeTreeTest);

} // namespace
} // namespace copse::test

#include "large_tree_test.moc"

#include <set>
