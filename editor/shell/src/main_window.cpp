#include "shell/main_window.h"

#include "authoring/authoring_feature.h"
#include "authoring/problems_panel.h"
#include "debugging/debugging_feature.h"
#include "dock_layout.h"
#include "document/text.h"
#include "files/files_feature.h"
#include "files/start_page.h"
#include "help_menu.h"
#include "inspector/inspector.h"
#include "review/review_feature.h"
#include "running/running_feature.h"
#include "running/scenario_watcher.h"
#include "running/world_view.h"
#include "view_menu.h"
#include "widgets/preferences.h"
#include "widgets/theme.h"
#include "workbench/file_commands.h"
#include "workbench/run_commands.h"
#include "workbench/scenario_commands.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QVBoxLayout>

#include <functional>

namespace copse::editor {

MainWindow::MainWindow(Workspace& workspace, LiveRun& run, const sim::WorldTypes& worlds, QSettings* settings) {
    bench_.worlds = &worlds;
    bench_.workspace = &workspace;
    bench_.run = &run;
    bench_.preferences = new Preferences(settings, this);
    Theme::apply(!bench_.preferences->value("lightTheme").toBool());
    auto* start = new StartPage(worlds, *bench_.preferences);
    bench_.tabs = new TreeTabs(workspace, run, *bench_.preferences, start);
    bench_.commands = new Commands(tabs());
    bench_.runs = new RunCommands(workspace, run, tabs(), *bench_.preferences, worlds);
    bench_.files = new FileCommands(workspace, run, tabs(), runs(), *bench_.preferences, worlds);
    bench_.inspector = new Inspector(workspace);
    setCentralWidget(bench_.tabs);
    bench_.docks = new Docks(*this, tabs());
    bench_.scenarios = new ScenarioCommands(bench_);
    layout_ = std::make_unique<DockLayout>(*this, *bench_.docks, tabs());
    constexpr QSize kUsualSize(1500, 900);
    constexpr QSize kRoomForFrame(8, 40);
    // With no settings the window is for a picture or a test, which must be the same on every screen.
    resize(settings != nullptr ? kUsualSize.boundedTo(screen()->availableSize() - kRoomForFrame) : kUsualSize);

    installFeatures();
    start->offerCommands(
        bench_.commands->actions({command::kNewProject, command::kNewTree, command::kOpenFolder, command::kAttach}));
    connect(start, &StartPage::chosen, bench_.files, &FileCommands::open);
    restoreGeometry(bench_.preferences->value("geometry").toByteArray());
    layout_->arrange(chosenArrangement(*bench_.preferences));

    connect(bench_.tabs, &TreeTabs::frontChanged, this, &MainWindow::refreshTitle);
    connect(bench_.tabs, &TreeTabs::titlesChanged, this, &MainWindow::refreshTitle);
    emit tabs().frontChanged();
    tabs().focusFront();
}

MainWindow::~MainWindow() = default;

void MainWindow::installFeatures() {
    QMenuBar& bar = *menuBar();
    installFiles(bench_, *bar.addMenu(tr("&File")));
    ProblemsPanel& problems =
        installAuthoring(bench_, {bar.addMenu(tr("&Edit")), bar.addMenu(tr("&Node")), bar.addMenu(tr("&Go"))});
    QMenu* view = bar.addMenu(tr("&View"));
    const RunningFeature running = installRunning(bench_, *this, *bar.addMenu(tr("&Run")));
    installDebugging(bench_, *bar.addMenu(tr("&Debug")));
    installReview(bench_, *bar.addMenu(tr("Revie&w")));
    fillViewMenu(*view, bench_, *layout_, *running.worldMenu);
    fillHelpMenu(*bar.addMenu(tr("&Help")), bench_);
    world_ = running.world;
    connect(running.scenario, &ScenarioWatcher::problemsChanged, &problems, &ProblemsPanel::setScenarioProblems);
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
    if (bench_.preferences->lasts() && !wasShown_) {
        wasShown_ = true;
        QTimer::singleShot(0, this, [this] { layout_->restore(bench_.preferences->value("panels").toMap()); });
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files().prepareToQuit());
    if (event->isAccepted()) {
        bench_.preferences->setValue("geometry", saveGeometry());
        bench_.preferences->setValue("panels", layout_->saved());
    }
}

// Keys that no widget wanted go to the game, so that one can edit with the mouse and walk with WASD.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && focusWidget() != tabs().canvas()) {
        tabs().focusFront();
        return;
    }
    if (focusWidget() == tabs().canvas() && bench_.inspector->takeTyping(*event)) {
        bench_.docks->get(dock::kInspector)->bringUp();
        return;
    }
    const bool isTyping = focusWidget() != nullptr && focusWidget()->testAttribute(Qt::WA_InputMethodEnabled);
    const bool isArrow = event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down; // Those are meant for the tree.
    event->setAccepted(!isTyping && !isArrow && world_->play(*event));
}

void MainWindow::keyReleaseEvent(QKeyEvent* event) {
    event->setAccepted(world_->play(*event));
}

} // namespace copse::editor
