#include "shell/tree_tabs.h"

#include "debug/game_link.h"
#include "document/text.h"
#include "shell/notice.h"
#include "shell/past_tree.h"
#include "shell/preferences.h"
#include "style/widgets.h"

#include <QDir>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace copse::editor {

TreeTabs::TreeTabs(Workspace& workspace, LiveRun& run, Preferences& preferences, QWidget* startPage)
    : run_(&run),
      preferences_(&preferences),
      watcher_(new DiskWatcher(workspace, this)),
      tabs_(new QTabWidget),
      startPage_(startPage),
      notice_(new Notice("notice", this)),
      conflict_(new Notice("conflict", this)) {
    tabs_->setDocumentMode(true);
    tabs_->setTabsClosable(true);
    tabs_->setMovable(true);
    tabs_->tabBar()->setFocusPolicy(Qt::NoFocus);
    tabs_->tabBar()->setExpanding(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(tabs_);
    tabs_->addTab(startPage_, tr("Start"));
    for (const auto side : {QTabBar::LeftSide, QTabBar::RightSide}) {
        tabs_->tabBar()->setTabButton(0, side, nullptr);
    }
    flashTimer_.setSingleShot(true);

    connect(&workspace, &Workspace::opened, this, &TreeTabs::add);
    connect(&workspace, &Workspace::closing, this, [this](const TreeDocument* closing) {
        const std::unique_ptr<TreeCanvas> closed(canvasAt(indexOf(*closing)));
        tabs_->removeTab(indexOf(*closing));
    });
    connect(tabs_, &QTabWidget::currentChanged, this, [this] {
        flash({});
        refreshConflict();
        emit frontChanged();
    });
    connect(tabs_, &QTabWidget::tabCloseRequested, this,
            [this](int index) { emit closeRequested(&canvasAt(index)->document()); });
    for (const auto signal : {&LiveRun::advanced, &LiveRun::playingChanged, &LiveRun::historyGrew}) {
        connect(run_, signal, this, &TreeTabs::refreshNotice);
    }
    connect(run_, &LiveRun::told, this, &TreeTabs::flash);
    connect(watcher_, &DiskWatcher::conflictsChanged, this, &TreeTabs::refreshConflict);
    connect(&flashTimer_, &QTimer::timeout, this, [this] { flash({}); });
}

TreeTabs::~TreeTabs() {
    tabs_->disconnect(this); // It outlives this part of the object, and changes its front tab as its pages go.
}

TreeCanvas* TreeTabs::canvas() const {
    return canvasAt(tabs_->currentIndex());
}

TreeDocument* TreeTabs::document() const {
    return canvas() != nullptr ? &canvas()->document() : nullptr;
}

void TreeTabs::bringToFront(const TreeDocument& document) {
    tabs_->setCurrentIndex(indexOf(document));
}

void TreeTabs::showStartPage() {
    tabs_->setCurrentWidget(startPage_);
    focusFront();
}

void TreeTabs::cycle(int steps) {
    tabs_->setCurrentIndex((tabs_->currentIndex() + tabs_->count() + steps) % tabs_->count());
    focusFront();
}

void TreeTabs::focusFront() {
    tabs_->currentWidget()->setFocus();
}

void TreeTabs::offerCommands(const QList<QAction*>& commands) {
    auto* corner = new QWidget;
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins(6, 3, 0, 3);
    row->setSpacing(0);
    for (QAction* command : commands) {
        row->addWidget(quietButton(command));
    }
    corner->setAutoFillBackground(true); // Over the line that Qt draws below a corner.
    corner->setFixedHeight(tabs_->tabBar()->sizeHint().height());
    tabs_->setCornerWidget(corner, Qt::TopLeftCorner);
}

void TreeTabs::setFlow(Flow flow) {
    flow_ = flow;
    for (TreeCanvas* each : findChildren<TreeCanvas*>()) {
        each->setFlow(flow);
    }
    emit frontTouched();
}

void TreeTabs::setMinimapWanted(bool wanted) {
    wantsMinimap_ = wanted;
    for (TreeCanvas* each : findChildren<TreeCanvas*>()) {
        each->setMinimapWanted(wanted);
    }
}

void TreeTabs::flash(const QString& message) {
    flash_ = message;
    flashTick_.reset();
    if (!message.isEmpty()) {
        constexpr int kMillisecondsPerLetter = 40;
        flashTimer_.start(3000 + (kMillisecondsPerLetter * static_cast<int>(message.size())));
    }
    refreshNotice();
}

void TreeTabs::flashForTick(const QString& message) {
    flash(message);
    flashTick_ = run_->tick();
}

void TreeTabs::resizeEvent(QResizeEvent* /*event*/) {
    refreshConflict();
    refreshNotice();
}

TreeCanvas* TreeTabs::canvasAt(int index) const {
    return qobject_cast<TreeCanvas*>(tabs_->widget(index));
}

int TreeTabs::indexOf(const TreeDocument& document) const {
    for (int index = 0; index < tabs_->count(); ++index) {
        if (canvasAt(index) != nullptr && &canvasAt(index)->document() == &document) {
            return index;
        }
    }
    return -1;
}

void TreeTabs::add(TreeDocument* document) {
    auto* added = new TreeCanvas(*document, *run_);
    added->setFlow(flow_);
    added->setMinimapWanted(wantsMinimap_);
    added->setCollapsed(preferences_->collapsedIn(document->path()));
    connect(added, &TreeCanvas::subtreeActivated, this, &TreeTabs::subtreeActivated);
    connect(added, &TreeCanvas::detailsRequested, this, &TreeTabs::detailsRequested);
    connect(added, &TreeCanvas::menuRequested, this, &TreeTabs::menuRequested);
    connect(added, &TreeCanvas::searchRequested, this, &TreeTabs::searchRequested);
    // A closed tree may live on unseen, so it is the canvas that these end with.
    const auto noteCollapsed = [this, added] {
        preferences_->noteCollapsed(added->document().path(), added->collapsed());
        emit frontTouched();
    };
    connect(added, &TreeCanvas::collapsedChanged, added, noteCollapsed);
    connect(document, &TreeDocument::moved, added, noteCollapsed);
    connect(document, &TreeDocument::changed, added, [this] { emit frontTouched(); });
    connect(document, &TreeDocument::selectionChanged, added, [this] { emit frontTouched(); });
    connect(document, &TreeDocument::told, added, [this](const QString& message) { flash(message); });
    connect(document, &TreeDocument::diskStateChanged, added, [this] {
        refreshTitles();
        emit frontTouched();
    });
    tabs_->addTab(added, {});
    refreshTitles();
}

void TreeTabs::refreshTitles() {
    for (int index = 0; index < tabs_->count(); ++index) {
        if (canvasAt(index) == nullptr) {
            continue;
        }
        const TreeDocument& tree = canvasAt(index)->document();
        if (const QString title = plainMenuText(fileNameOf(tree.path())) + (tree.isModified() ? " •" : "");
            title != tabs_->tabText(index)) {
            tabs_->setTabText(index, title); // It lays out the whole window.
        }
        tabs_->setTabToolTip(index, plainTooltip(QDir::toNativeSeparators(toQt(tree.path()))));
    }
    emit titlesChanged();
}

void TreeTabs::refreshNotice() {
    if (flashTick_ && flashTick_ != run_->tick()) {
        flash_.clear();
    }
    const bool hasWorld = document() != nullptr && run_->session() != nullptr;
    if (flash_.isEmpty() && run_->game() != nullptr) {
        tellOfGame(*run_->game());
    } else if (!flash_.isEmpty() || !hasWorld) {
        notice_->say(flash_);
    } else if (!run_->trees().contains(document()->path())) {
        const Notice::Button run{tr("Run It"), [this] { emit runRequested(document()->path()); }};
        const Notice::Button sandbox{tr("Sandbox"), [this] { emit sandboxRequested(document()->path()); }};
        run_->isSandbox() ? notice_->say(tr("The sandbox is running another tree."), {run})
                          : notice_->say(tr("The world is not running this tree."), {run, sandbox});
    } else if (hasErrors(run_->problems())) {
        const bool isJustEmpty = run_->isSandbox() && document()->root() == nullptr;
        const QString text = run_->hasIdleRole() ? tr("The agents stand still until the errors are fixed.")
                                                 : tr("The agents keep running the last version that had no errors.");
        notice_->say(isJustEmpty ? QString() : text);
    } else if (const QString divergence = run_->divergence(); !divergence.isEmpty()) {
        notice_->say(divergence);
    } else if (run_->session()->runsEarlierTrees()) {
        tellOfEarlierTree();
    } else {
        notice_->say({});
    }
    notice_->move(0, height() - notice_->height());
}

void TreeTabs::tellOfEarlierTree() {
    const Notice::Button show{tr("Show It"), [this] { showPastTree(this, *run_, document()->path(), flow_); }};
    if (run_->isUneditedRecording() || run_->isPlaying()) {
        notice_->say(tr("At this tick the agents ran an earlier version."), {show});
    } else {
        notice_->say(tr("At this tick the agents ran an earlier version. Play makes a new future with yours."),
                     {show, {tr("Replay It"), [this] { run_->replay(); }}});
    }
}

void TreeTabs::tellOfGame(GameLink& game) {
    const Notice::Button show{tr("Show It"), [this] { showPastTree(this, *run_, document()->path(), flow_); }};
    if (const QString trouble = game.trouble(); !trouble.isEmpty()) {
        const Notice::Button change{tr("Change…"), [this] { emit attachRequested(); }};
        notice_->say(trouble, {change, {tr("Detach"), [this] { run_->unload(); }}});
        return;
    }
    if (document() == nullptr || run_->trees().empty()) {
        notice_->say({});
        return;
    }
    if (!run_->trees().contains(document()->path())) {
        notice_->say(tr("The game has not given this tree to any agent so far."));
    } else if (hasErrors(run_->problems())) {
        notice_->say(tr("The game keeps running the last version that had no errors."));
    } else if (game.runsOtherVersion(run_->watchedRole())) {
        notice_->say(tr("The game runs another version of this tree. An edit sends it yours."),
                     {show, {tr("Send Mine"), [this] { run_->game()->sendAll(); }}});
    } else if (run_->state() != nullptr && run_->tick() < run_->target()->lastTick() &&
               !game.runsNow(run_->state()->program)) {
        notice_->say(tr("At this tick the agent ran an earlier version."), {show});
    } else {
        notice_->say({});
    }
}

void TreeTabs::refreshConflict() {
    using Kind = DiskWatcher::Conflict::Kind;
    const auto conflict = document() != nullptr ? watcher_->conflictOf(*document()) : std::nullopt;
    if (!conflict) {
        conflict_->say({});
        return;
    }
    const QString name = fileNameOf(document()->path());
    const Notice::Button keep{tr("Keep &Mine"), [this] { watcher_->keepMine(*document()); }};
    if (conflict->kind == Kind::Changed) {
        conflict_->say(
            tr("Another program changed %1, and you have unsaved edits. Undo brings them back after a reload.")
                .arg(name),
            {{tr("Re&load"), [this] { watcher_->takeTheirs(*document()); }}, keep});
    } else if (conflict->kind == Kind::Gone) {
        conflict_->say(tr("%1 has been deleted or moved. Saving writes it again.").arg(name), {keep});
    } else {
        conflict_->say(tr("Another program changed %1, and it cannot be read now: %2").arg(name, conflict->cause),
                       {keep});
    }
    conflict_->move(0, tabs_->tabBar()->height());
}

} // namespace copse::editor
