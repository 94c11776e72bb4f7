#include "shell/main_window.h"

#include "document/text.h"
#include "inspector/inspector.h"
#include "panels/blackboard_panel.h"
#include "panels/files_panel.h"
#include "panels/find_panel.h"
#include "panels/log_panel.h"
#include "panels/palette.h"
#include "panels/problems_panel.h"
#include "panels/world_tools.h"
#include "shell/dock.h"
#include "shell/file_commands.h"
#include "shell/preferences.h"
#include "shell/run_bar.h"
#include "shell/run_commands.h"
#include "shell/scenario_watcher.h"
#include "shell/start_page.h"
#include "shell/tree_notices.h"
#include "style/widgets.h"

#include <copse/interop/merge.h>

#include <QApplication>
#include <QCloseEvent>
#include <QLayout>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QTabBar>

#include <algorithm>
#include <functional>
#include <utility>

namespace copse::editor {
namespace {

/// Raise it when the set of docks changes, so that an older saved layout is not forced on them.
constexpr int kLayoutVersion = 4;

/// 0 for a panel that shares its place with no other.
int tabsHeightOf(const QWidget& dock) {
    for (const QTabBar* bar : dock.parent()->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        if (bar->isVisible() && bar->geometry().intersects(dock.geometry().adjusted(0, -1, 0, 1))) {
            return bar->height();
        }
    }
    return 0;
}

} // namespace

MainWindow::MainWindow(Workspace& workspace, LiveRun& run, const sim::WorldTypes& worlds, QSettings* settings)
    : run_(&run) {
    parts_.workspace = &workspace;
    parts_.run = &run;
    parts_.preferences = new Preferences(settings, this);
    Theme::apply(!parts_.preferences->value("lightTheme").toBool());
    auto* start = new StartPage(worlds, *parts_.preferences);
    parts_.tabs = new TreeTabs(workspace, run, *parts_.preferences, start);
    parts_.commands = new Commands(tabs());
    parts_.runs = new RunCommands(workspace, run, tabs(), *parts_.preferences, worlds);
    parts_.files = new FileCommands(workspace, run, tabs(), runs(), *parts_.preferences, worlds);
    parts_.focusPanel = [this](const char* name) { return focusPanel(name); };
    parts_.inspect = [this](const QString& row) {
        dock("inspector")->bringUp();
        inspector_->focusField(row);
    };
    parts_.awaitTyping = [this] {
        if (TreeCanvas* canvas = tabs().canvas()) {
            inspector_->awaitTyping(*canvas);
        }
    };
    runBar_ = new RunBar(run);
    world_ = new WorldView(run);
    worldTools_ = new WorldTools(run, *world_);
    inspector_ = new Inspector(workspace);
    setCentralWidget(parts_.tabs);
    addToolBar(runBar_);
    constexpr QSize kUsualSize(1500, 900);
    constexpr QSize kRoomForFrame(8, 40);
    // With no settings the window is for a picture or a test, which must be the same on every screen.
    resize(settings != nullptr ? kUsualSize.boundedTo(screen()->availableSize() - kRoomForFrame) : kUsualSize);

    fillFileMenu(*menuBar()->addMenu(tr("&File")), parts_);
    fillEditMenu(*menuBar()->addMenu(tr("&Edit")), parts_);
    fillNodeMenu(*menuBar()->addMenu(tr("&Node")), parts_);
    fillGoMenu(*menuBar()->addMenu(tr("&Go")), parts_);
    QMenu* view = menuBar()->addMenu(tr("&View"));
    QMenu* runMenu = menuBar()->addMenu(tr("&Run"));
    runBar_->fillMenu(*runMenu);
    fillRunMenu(*runMenu, parts_);
    fillDebugMenu(*menuBar()->addMenu(tr("&Debug")), parts_);
    addDocks();
    panels_ += addReview(*this, *menuBar()->addMenu(tr("Revie&w")), parts_, worlds);
    fillViewMenu(view);
    addHelpMenu();
    start->offerCommands(parts_.commands->named({"newTree", "open", "openFolder", "attach"}));
    tabs().offerCommands(parts_.commands->named({"back", "forward"}));
    inspector_->offerCommands(parts_.commands->named({"openSubtree", "editType", "findUses"}));
    resetLayout();
    restoreGeometry(parts_.preferences->value("geometry").toByteArray());

    connect(parts_.tabs, &TreeTabs::frontChanged, this, &MainWindow::onFrontChanged);
    connect(parts_.tabs, &TreeTabs::titlesChanged, this, &MainWindow::refreshTitle);
    connect(&tabs().notices(), &TreeNotices::runRequested, parts_.runs, &RunCommands::run);
    connect(&tabs().notices(), &TreeNotices::sandboxRequested, parts_.runs, &RunCommands::runInSandbox);
    connect(parts_.tabs, &TreeTabs::subtreeActivated, parts_.files, &FileCommands::show);
    connect(parts_.tabs, &TreeTabs::detailsRequested, this, [this] { parts_.inspect({}); });
    connect(parts_.tabs, &TreeTabs::menuRequested, this, [this](QPoint pixel) { popUpCanvasMenu(parts_, pixel); });
    connect(parts_.tabs, &TreeTabs::closeRequested, this, [this](TreeDocument* document) { files().close(*document); });
    connect(start, &StartPage::chosen, parts_.files, &FileCommands::open);
    connect(runBar_, &RunBar::scenarioChosen, parts_.files, &FileCommands::show);
    auto* scenario = new ScenarioWatcher(workspace, run, runs(), worlds);
    connect(scenario, &ScenarioWatcher::told, parts_.tabs, &TreeTabs::flash);
    connect(scenario, &ScenarioWatcher::problemsChanged, findChild<ProblemsPanel*>(),
            &ProblemsPanel::setScenarioProblems);
    onFrontChanged();
    tabs().focusFront();
}

void MainWindow::addDocks() {
    auto* trees = new FilesPanel(*parts_.workspace, *run_);
    auto* palette = new Palette;
    auto* problems = new ProblemsPanel(*parts_.workspace, *run_);
    auto* log = new LogPanel(*run_);
    auto* finder = new FindPanel(*parts_.workspace);
    auto* blackboard = new BlackboardPanel(*run_);
    panels_ = {trees, palette, inspector_, problems, finder, blackboard};
    panels_ += addDebugDocks(*this, parts_);

    const auto addButton = [this](Dock* to, const char* command, const char* icon) {
        to->addButton(parts_.commands->named({command}).constFirst(), icon);
    };
    auto* treesDock = new Dock("trees", tr("Trees"), trees, this);
    addButton(treesDock, "newTree", "plus");
    addButton(treesDock, "openFolder", "folder");
    new Dock("nodes", tr("Nodes"), palette, this);
    (new Dock("world", tr("World"), world_, this))->addToTitleBar(worldTools_);
    new Dock("inspector", tr("Inspector"), inspector_, this);
    auto* blackboardDock = new Dock("blackboard", tr("Blackboard"), blackboard, this);
    addButton(blackboardDock, "addKey", "plus");
    auto* problemsDock = new Dock("problems", tr("Problems"), problems, this);
    auto* logDock = new Dock("log", tr("Log"), log, this);
    new Dock("find", tr("Find"), finder, this);

    connect(trees, &FilesPanel::chosen, parts_.files, &FileCommands::show);
    connect(trees, &FilesPanel::menuRequested, this,
            [this](const std::string& path, QPoint at) { popUpFileMenu(parts_, path, at); });
    connect(trees, &FilesPanel::renameRequested, parts_.files, &FileCommands::rename);
    connect(finder, &FindPanel::chosen, parts_.files, &FileCommands::goTo);
    connect(blackboard, &BlackboardPanel::keyActivated, this, [this] { parts_.inspect({}); });
    connect(&blackboard->model(), &BlackboardModel::refused, parts_.tabs, &TreeTabs::flash);
    connect(blackboard, &BlackboardPanel::menuRequested, this, [this](QPoint at) { popUpKeyMenu(parts_, at); });
    connect(log, &LogPanel::nodeChosen, this,
            [this](const std::string& file, const std::string& node) { files().goTo(file, {{node}}); });
    connect(log, &LogPanel::firstError, logDock, &QWidget::raise);
    connect(problems, &ProblemsPanel::chosen, this,
            [this](const Problem& problem) { files().goTo(problem.file, {{problem.node}}); });
    connect(problems, &ProblemsPanel::countChanged, problemsDock, [problemsDock](int count) {
        problemsDock->setTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    });
    connect(blackboard, &BlackboardPanel::subjectChanged, blackboardDock, [blackboardDock](const QString& agent) {
        blackboardDock->setTitle(agent.isEmpty() ? tr("Blackboard defaults") : tr("Blackboard of %1").arg(agent));
    });

    setDockOptions(AnimatedDocks | AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::BottomDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void MainWindow::resetLayout() {
    hiddenLayout_.clear();
    const auto place = [this](Qt::DockWidgetArea area, std::initializer_list<const char*> names) {
        for (const char* name : names) {
            dock(name)->setFloating(false);
            addDockWidget(area, dock(name));
            dock(name)->show();
        }
    };
    // These never stand side by side, even for a moment, or the window would widen to hold them all.
    const auto stack = [this](const char* front, std::initializer_list<const char*> others) {
        for (const char* name : others) {
            dock(name)->setFloating(false);
            tabifyDockWidget(dock(front), dock(name));
            dock(name)->show();
        }
        dock(front)->raise();
    };
    place(Qt::LeftDockWidgetArea, {"trees", "nodes"});
    place(Qt::RightDockWidgetArea, {"world", "inspector", "why"});
    place(Qt::BottomDockWidgetArea, {"timeline", "blackboard"});
    stack("nodes", {"agents"});
    stack("timeline", {"problems", "log", "find", "breakpoints", "profile", "tests", "changes", "conflicts"});
    showConflictsIfAny();
    resizeDocks({dock("trees"), dock("world")}, {210, width() * 31 / 100}, Qt::Horizontal);
    resizeDocks({dock("timeline"), dock("blackboard")}, {(width() * 69 / 100) - 330, 330}, Qt::Horizontal);
    resizeDocks({dock("trees"), dock("nodes")}, {130, height() - 400}, Qt::Vertical);
    resizeDocks({dock("world"), dock("inspector"), dock("why")},
                {height() * 34 / 100, height() * 35 / 100, height() * 23 / 100}, Qt::Vertical);
    resizeDocks({dock("timeline"), dock("blackboard")}, {192, 192}, Qt::Vertical);
}

void MainWindow::showConflictsIfAny() {
    const TreeDocument* front = tabs().document();
    const bool hasConflicts = front != nullptr && !interop::conflictsIn(front->content().file).empty();
    hasConflicts ? dock("conflicts")->bringUp() : dock("conflicts")->hide();
}

// Not by restoreState, which in Qt 6.4 can crash once panels have been moved while others were hidden.
void MainWindow::togglePanels() {
    if (!std::exchange(hiddenLayout_, {}).isEmpty()) {
        QList<int> widths;
        QList<int> heights;
        for (const Dock* front : hiddenFronts_) {
            widths << front->width();
            heights << front->height();
        }
        std::ranges::for_each(hiddenDocks_, &QWidget::show);
        layout()->activate(); // Until then there are no tabs to raise.
        std::ranges::for_each(hiddenFronts_, &QWidget::raise);
        const QList<QDockWidget*> fronts(hiddenFronts_.begin(), hiddenFronts_.end());
        for (qsizetype index = 0; index < fronts.size(); ++index) {
            heights[index] += tabsHeightOf(*fronts[index]); // Qt takes them out of the size asked for.
        }
        resizeDocks(fronts, widths, Qt::Horizontal);
        resizeDocks(fronts, heights, Qt::Vertical);
        return;
    }
    hiddenLayout_ = saveState(kLayoutVersion);
    hiddenDocks_ = findChildren<Dock*>();
    hiddenDocks_.removeIf([](const Dock* each) { return each->isHidden(); });
    hiddenFronts_ = hiddenDocks_; // Qt keeps the panel of a tab that is behind outside the window.
    hiddenFronts_.removeIf(
        [this](const Dock* each) { return each->isFloating() || !rect().intersects(each->geometry()); });
    tabs().focusFront();
    std::ranges::for_each(hiddenDocks_, &QWidget::hide);
}

void MainWindow::fillViewMenu(QMenu* menu) {
    constexpr double kZoomStep = 1.25;
    Commands& commands = *parts_.commands;
    commands.add(*menu, {"fit", tr("Fit Tree"), {Qt::CTRL | Qt::Key_0}}, {},
                 [this](TreeDocument&) { tabs().canvas()->fit(); });
    commands.add(*menu, {"fitSelection", tr("Fit Selection"), {Qt::CTRL | Qt::Key_9}}, hasSelection,
                 [this](TreeDocument&) { tabs().canvas()->fitSelection(); });
    commands.add(*menu, {"zoomIn", tr("Zoom In"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}}, {},
                 [this](TreeDocument&) { tabs().canvas()->zoomBy(kZoomStep); });
    commands.add(*menu, {"zoomOut", tr("Zoom Out"), {QKeySequence::ZoomOut}}, {},
                 [this](TreeDocument&) { tabs().canvas()->zoomBy(1 / kZoomStep); });
    menu->addSeparator();

    const auto addSwitch = [&](const char* key, const QString& text, bool usual,
                               const std::function<void(bool)>& apply) {
        QAction* action = menu->addAction(text);
        action->setObjectName(key);
        action->setCheckable(true);
        action->setChecked(usual);
        connect(action, &QAction::toggled, this, [this, key, apply](bool on) {
            apply(on);
            parts_.preferences->setValue(key, on);
        });
        action->setChecked(parts_.preferences->value(key, usual).toBool());
    };
    addSwitch("minimap", tr("Minimap"), true, [this](bool on) { tabs().setMinimapWanted(on); });
    addSwitch("leftToRight", tr("Left to Right"), false,
              [this](bool on) { tabs().setFlow(on ? Flow::LeftToRight : Flow::TopDown); });
    addSwitch("lightTheme", tr("Light Theme"), false, [](bool on) { Theme::apply(!on); });
    menu->addSeparator();

    commands.add(*menu, {"hidePanels", tr("Hide or Show Panels"), {Qt::Key_F11}}, [this] { togglePanels(); });
    menu->addMenu(worldTools_->viewMenu());
    QMenu* panels = menu->addMenu(tr("Panels"));
    for (const Dock* each : findChildren<Dock*>()) {
        panels->addAction(each->toggleViewAction());
    }
    panels->addSeparator();
    panels->addAction(tr("Reset Layout"), this, &MainWindow::resetLayout);
}

void MainWindow::addHelpMenu() {
    menuBar()->addMenu(tr("&Help"))->addAction(tr("About Copse"), this, [this] {
        QMessageBox::about(
            this, tr("About Copse"),
            tr("Copse %1\nA behavior tree editor and runtime for games.\n\nMIT licence. Built with Qt %2.")
                .arg(QApplication::applicationVersion(), qVersion()));
    });
}

void MainWindow::onFrontChanged() {
    commitTyping(); // While the inspector still has the tree that it was typed for.
    for (DocumentPanel* panel : panels_) {
        panel->setDocument(tabs().document());
    }
    refreshTitle();
}

void MainWindow::refreshTitle() {
    const TreeDocument* front = tabs().document();
    const auto nameOf = [](const std::string& path) { return fileNameOf(path).replace("[*]", "[*][*]"); };
    setWindowTitle(front != nullptr ? nameOf(front->path()) + "[*] – " + nameOf(folderOf(front->path())) + " – Copse"
                                    : "Copse[*]");
    setWindowModified(front != nullptr && front->isModified());
}

void MainWindow::showEvent(QShowEvent* /*event*/) {
    // Any earlier, docks are restored to a window that has no size yet, and floating ones end up behind it.
    if (parts_.preferences->lasts() && !std::exchange(wasShown_, true)) {
        QTimer::singleShot(0, this, [this] {
            restoreState(parts_.preferences->value("docks").toByteArray(), kLayoutVersion);
            showConflictsIfAny();
        });
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files().prepareToQuit());
    if (event->isAccepted()) {
        parts_.preferences->setValue("geometry", saveGeometry());
        parts_.preferences->setValue("docks", hiddenLayout_.isEmpty() ? saveState(kLayoutVersion) : hiddenLayout_);
    }
}

// Keys that no widget wanted go to the game, so that one can edit with the mouse and walk with WASD.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && focusWidget() != tabs().canvas()) {
        tabs().focusFront();
        return;
    }
    if (focusWidget() == tabs().canvas() && inspector_->takeTyping(*event)) {
        dock("inspector")->bringUp();
        return;
    }
    const bool isTyping = focusWidget() != nullptr && focusWidget()->testAttribute(Qt::WA_InputMethodEnabled);
    const bool isArrow = event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down; // Those are meant for the tree.
    event->setAccepted(!isTyping && !isArrow && world_->play(*event));
}

void MainWindow::keyReleaseEvent(QKeyEvent* event) {
    event->setAccepted(world_->play(*event));
}

QWidget* MainWindow::focusPanel(const char* name) {
    Dock* shown = dock(name);
    shown->bringUp();
    shown->activateWindow(); // It may be floating.
    shown->widget() == inspector_ ? inspector_->focusField("name") : shown->widget()->setFocus(Qt::ShortcutFocusReason);
    return shown->widget();
}

Dock* MainWindow::dock(const char* name) const {
    return findChild<Dock*>(name);
}

} // namespace copse::editor
