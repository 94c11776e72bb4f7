#include "shell/main_window.h"

#include "document/text.h"
#include "panels/blackboard_panel.h"
#include "panels/files_panel.h"
#include "panels/inspector.h"
#include "panels/log_panel.h"
#include "panels/palette.h"
#include "panels/problems_panel.h"
#include "panels/world_tools.h"
#include "shell/dock.h"
#include "shell/edit_commands.h"
#include "shell/file_commands.h"
#include "shell/run_bar.h"
#include "shell/sample_dialog.h"
#include "style/theme.h"
#include "style/widgets.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>

#include <functional>
#include <utility>

namespace copse::editor {
namespace {

/// Raise it when the set of docks changes, so that an older saved layout is not forced on them.
constexpr int kLayoutVersion = 1;

} // namespace

MainWindow::MainWindow(Workspace& workspace, LiveRun& run, const sim::WorldTypes& worlds, QSettings* settings)
    : settings_(settings), workspace_(&workspace), run_(&run) {
    Theme::apply(!remembered("lightTheme", false));
    tabs_ = new TreeTabs(*workspace_, *run_);
    files_ = new FileCommands(*workspace_, *run_, *tabs_, worlds);
    runBar_ = new RunBar(*run_);
    world_ = new WorldView(*run_);
    palette_ = new Palette;
    inspector_ = new Inspector;
    setCentralWidget(tabs_);
    addToolBar(runBar_);
    constexpr QSize kUsualSize(1500, 900);
    constexpr QSize kRoomForFrame(8, 40);
    // With no settings the window is for a picture or a test, which must be the same on every screen.
    resize(settings_ != nullptr ? kUsualSize.boundedTo(screen()->availableSize() - kRoomForFrame) : kUsualSize);

    addDocks();
    addFileMenu(worlds);
    addEditMenu();
    addViewMenu();
    addRunAndHelpMenus();
    resetLayout();
    if (settings_ != nullptr) {
        restoreGeometry(settings_->value("geometry").toByteArray());
    }

    connect(tabs_, &TreeTabs::frontChanged, this, &MainWindow::onFrontChanged);
    connect(tabs_, &TreeTabs::titlesChanged, this, &MainWindow::refreshTitle);
    connect(tabs_, &TreeTabs::subtreeActivated, files_, &FileCommands::open);
    connect(tabs_, &TreeTabs::closeRequested, this, [this](TreeDocument* document) { files_->close(*document); });
    connect(runBar_, &RunBar::scenarioChosen, files_, &FileCommands::open);
    connect(run_, &LiveRun::watchChanged, files_, &FileCommands::showWatchedTree);
    onFrontChanged();
    world_->setFocus();
}

void MainWindow::addDocks() {
    auto* trees = new FilesPanel(*run_);
    auto* problems = new ProblemsPanel(*workspace_, *run_);
    auto* log = new LogPanel(*run_);
    auto* blackboard = new BlackboardPanel(*run_);
    panels_ = {trees, palette_, inspector_, problems, blackboard};

    new Dock("trees", tr("Trees"), trees, this);
    new Dock("nodes", tr("Nodes"), palette_, this);
    worldTools_ = new WorldTools(*run_, *world_);
    (new Dock("world", tr("World"), world_, this))->addToTitleBar(worldTools_);
    new Dock("inspector", tr("Inspector"), inspector_, this);
    auto* blackboardDock = new Dock("blackboard", tr("Blackboard"), blackboard, this);
    auto* problemsDock = new Dock("problems", tr("Problems"), problems, this);
    auto* logDock = new Dock("log", tr("Log"), log, this);

    connect(trees, &FilesPanel::chosen, files_, &FileCommands::open);
    connect(palette_, &Palette::refused, tabs_, &TreeTabs::flash);
    connect(log, &LogPanel::nodeChosen, files_, &FileCommands::goTo);
    connect(log, &LogPanel::firstError, logDock, &QWidget::raise);
    connect(problems, &ProblemsPanel::chosen, this,
            [this](const Problem& problem) { files_->goTo(problem.file, problem.node); });
    connect(problems, &ProblemsPanel::countChanged, problemsDock, [problemsDock](int count) {
        problemsDock->setTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    });
    connect(blackboard, &BlackboardPanel::subjectChanged, blackboardDock, [blackboardDock](const QString& agent) {
        blackboardDock->setTitle(agent.isEmpty() ? tr("Blackboard") : tr("Blackboard of %1").arg(agent));
    });

    setDockOptions(AnimatedDocks | AllowNestedDocks | AllowTabbedDocks | GroupedDragging);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void MainWindow::resetLayout() {
    const auto place = [this](Qt::DockWidgetArea area, std::initializer_list<const char*> names) {
        for (const char* name : names) {
            dock(name)->setFloating(false);
            addDockWidget(area, dock(name));
            dock(name)->show();
        }
    };
    place(Qt::LeftDockWidgetArea, {"trees", "nodes"});
    place(Qt::RightDockWidgetArea, {"world", "inspector"});
    place(Qt::BottomDockWidgetArea, {"problems", "log", "blackboard"});
    tabifyDockWidget(dock("problems"), dock("log"));
    dock("problems")->raise();
    resizeDocks({dock("trees"), dock("world")}, {196, width() * 31 / 100}, Qt::Horizontal);
    resizeDocks({dock("problems"), dock("blackboard")}, {width() * 31 / 100, width() * 25 / 100}, Qt::Horizontal);
    resizeDocks({dock("trees"), dock("nodes")}, {140, height() - 210}, Qt::Vertical);
    resizeDocks({dock("world"), dock("inspector")}, {height() * 42 / 100, height() * 50 / 100}, Qt::Vertical);
    resizeDocks({dock("problems"), dock("blackboard")}, {192, 192}, Qt::Vertical);
}

void MainWindow::addFileMenu(const sim::WorldTypes& worlds) {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("New Tree"), QKeySequence::New, files_, &FileCommands::createTree);
    menu->addAction(tr("Open…"), QKeySequence::Open, files_, &FileCommands::chooseAndOpen);
    QAction* openSample = menu->addAction(tr("Open Sample…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this, &worlds] {
        SampleDialog dialog(worlds, this);
        connect(&dialog, &SampleDialog::chosen, files_, &FileCommands::open);
        dialog.exec();
    });
    openSample->setObjectName("openSample");
    menu->addSeparator();
    const auto addForFront = [&](const QString& text, const QKeySequence& shortcut,
                                 bool (FileCommands::*command)(TreeDocument&)) {
        treeActions_ << menu->addAction(text, shortcut, this,
                                        [this, command] { std::invoke(command, files_, *tabs_->document()); });
    };
    addForFront(tr("Save"), QKeySequence::Save, &FileCommands::save);
    addForFront(tr("Save As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &FileCommands::saveAs);
    treeActions_ << menu->addAction(tr("Save All"), files_, &FileCommands::saveAll);
    addForFront(tr("Close Tree"), Qt::CTRL | Qt::Key_W, &FileCommands::close);
    menu->addSeparator();
    menu->addAction(tr("Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu() {
    auto* commands = new EditCommands(*workspace_, *tabs_, *menuBar()->addMenu(tr("&Edit")));
    connect(commands, &EditCommands::searchRequested, this, [this] {
        dock("nodes")->bringUp();
        palette_->focusSearch();
    });
    connect(commands, &EditCommands::renameRequested, this, [this] {
        dock("inspector")->bringUp();
        inspector_->focusName();
    });
}

void MainWindow::addViewMenu() {
    constexpr double kZoomStep = 1.25;
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    treeActions_ << menu->addAction(tr("Fit Tree"), Qt::CTRL | Qt::Key_0, this, [this] { tabs_->canvas()->fit(); });
    QAction* zoomIn = menu->addAction(tr("Zoom In"), this, [this] { tabs_->canvas()->zoomBy(kZoomStep); });
    zoomIn->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    treeActions_ << zoomIn << menu->addAction(tr("Zoom Out"), QKeySequence::ZoomOut, this, [this] {
        tabs_->canvas()->zoomBy(1 / kZoomStep);
    });
    menu->addSeparator();

    const auto addSwitch = [&](const char* key, const QString& text, const std::function<void(bool)>& apply) {
        QAction* action = menu->addAction(text);
        action->setObjectName(key);
        action->setCheckable(true);
        connect(action, &QAction::toggled, this, [this, key, apply](bool on) {
            apply(on);
            remember(key, on);
        });
        action->setChecked(remembered(key, false));
    };
    addSwitch("leftToRight", tr("Left to Right"),
              [this](bool on) { tabs_->setFlow(on ? Flow::LeftToRight : Flow::TopDown); });
    addSwitch("lightTheme", tr("Light Theme"), [](bool on) { Theme::apply(!on); });
    menu->addSeparator();

    menu->addMenu(worldTools_->viewMenu());
    QMenu* panels = menu->addMenu(tr("Panels"));
    for (const Dock* each : findChildren<Dock*>()) {
        panels->addAction(each->toggleViewAction());
    }
    panels->addSeparator();
    panels->addAction(tr("Reset Layout"), this, &MainWindow::resetLayout);
}

void MainWindow::addRunAndHelpMenus() {
    QMenu* run = menuBar()->addMenu(tr("&Run"));
    runBar_->fillMenu(*run);
    run->addSeparator();
    treeActions_ << run->addAction(tr("Run This Tree in the World"), tabs_, &TreeTabs::runFrontTree);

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
        panel->setDocument(tabs_->document());
    }
    for (QAction* action : treeActions_) {
        action->setEnabled(tabs_->document() != nullptr);
    }
    refreshTitle();
}

void MainWindow::refreshTitle() {
    const TreeDocument* front = tabs_->document();
    setWindowTitle(front != nullptr ? fileNameOf(front->path()).replace("[*]", "[*][*]") + "[*] – Copse" : "Copse[*]");
    setWindowModified(front != nullptr && front->isModified());
}

void MainWindow::showEvent(QShowEvent* /*event*/) {
    // Any earlier, docks are restored to a window that has no size yet, and floating ones end up behind it.
    if (settings_ != nullptr && !std::exchange(wasShown_, true)) {
        QTimer::singleShot(0, this, [this] { restoreState(settings_->value("docks").toByteArray(), kLayoutVersion); });
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->prepareToQuit());
    if (event->isAccepted()) {
        remember("geometry", saveGeometry());
        remember("docks", saveState(kLayoutVersion));
    }
}

// Keys that no widget wanted go to the game, so that one can edit with the mouse and walk with WASD.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    const bool isTyping = focusWidget() != nullptr && focusWidget()->testAttribute(Qt::WA_InputMethodEnabled);
    const bool isArrow = event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down; // Those are meant for the tree.
    event->setAccepted(!isTyping && !isArrow && world_->play(*event));
}

void MainWindow::keyReleaseEvent(QKeyEvent* event) {
    event->setAccepted(world_->play(*event));
}

bool MainWindow::remembered(const char* key, bool usual) const {
    return settings_ != nullptr ? settings_->value(key, usual).toBool() : usual;
}

void MainWindow::remember(const char* key, const QVariant& value) {
    if (settings_ != nullptr) {
        settings_->setValue(key, value);
    }
}

Dock* MainWindow::dock(const char* name) const {
    return findChild<Dock*>(name);
}

} // namespace copse::editor
