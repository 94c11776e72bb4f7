#include "shell/tree_tabs.h"

#include "document/text.h"
#include "style/widgets.h"

#include <QDir>
#include <QPushButton>
#include <QTabBar>
#include <QVBoxLayout>

namespace copse::editor {

TreeTabs::TreeTabs(Workspace& workspace, LiveRun& run, QWidget* parent)
    : QWidget(parent),
      run_(&run),
      tabs_(new QTabWidget),
      notice_(new QFrame(this)),
      noticeText_(plainLabel({})),
      runButton_(new QPushButton(tr("Run It"))) {
    tabs_->setDocumentMode(true);
    tabs_->setTabsClosable(true);
    tabs_->setMovable(true);
    tabs_->tabBar()->setFocusPolicy(Qt::NoFocus);
    tabs_->tabBar()->setExpanding(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(tabs_);
    tabs_->hide();

    // It floats over the canvas, so that nothing moves under the pointer when it comes and goes.
    notice_->setObjectName("notice");
    noticeText_->setWordWrap(true);
    auto* row = new QHBoxLayout(notice_);
    row->setContentsMargins(12, 6, 8, 6);
    row->addWidget(noticeText_, 1);
    row->addWidget(runButton_);
    notice_->hide();
    flashTimer_.setSingleShot(true);
    flashTimer_.setInterval(4000);

    connect(&workspace, &Workspace::opened, this, &TreeTabs::add);
    connect(&workspace, &Workspace::closing, this, [this](const TreeDocument* closing) {
        const std::unique_ptr<TreeCanvas> closed(canvasAt(indexOf(*closing)));
        tabs_->removeTab(indexOf(*closing));
        tabs_->setVisible(tabs_->count() > 0);
    });
    connect(tabs_, &QTabWidget::currentChanged, this, [this] {
        refreshNotice();
        emit frontChanged();
    });
    connect(tabs_, &QTabWidget::tabCloseRequested, this,
            [this](int index) { emit closeRequested(&canvasAt(index)->document()); });
    connect(run_, &LiveRun::recompiled, this, &TreeTabs::refreshNotice);
    connect(runButton_, &QPushButton::clicked, this, &TreeTabs::runFrontTree);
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

void TreeTabs::setFlow(Flow flow) {
    flow_ = flow;
    for (int index = 0; index < tabs_->count(); ++index) {
        canvasAt(index)->setFlow(flow);
    }
}

void TreeTabs::flash(const QString& message) {
    flash_ = message;
    if (!message.isEmpty()) {
        flashTimer_.start();
    }
    refreshNotice();
}

void TreeTabs::runFrontTree() {
    if (document() != nullptr) {
        run_->assignTree(run_->watchedRole(), document()->path());
    }
}

void TreeTabs::paintEvent(QPaintEvent* /*event*/) {
    if (tabs_->count() == 0) {
        paintHint(*this, tr("No tree is open.\nChoose one in the Trees list, or use the File menu."));
    }
}

void TreeTabs::resizeEvent(QResizeEvent* /*event*/) {
    refreshNotice();
}

TreeCanvas* TreeTabs::canvasAt(int index) const {
    return qobject_cast<TreeCanvas*>(tabs_->widget(index));
}

int TreeTabs::indexOf(const TreeDocument& document) const {
    for (int index = 0; index < tabs_->count(); ++index) {
        if (&canvasAt(index)->document() == &document) {
            return index;
        }
    }
    return -1;
}

void TreeTabs::add(TreeDocument* document) {
    auto* added = new TreeCanvas(*document, *run_);
    added->setFlow(flow_);
    connect(added, &TreeCanvas::subtreeActivated, this, &TreeTabs::subtreeActivated);
    connect(added, &TreeCanvas::menuRequested, this, &TreeTabs::menuRequested);
    connect(&document->undoStack(), &QUndoStack::cleanChanged, this, &TreeTabs::refreshTitles);
    connect(document, &TreeDocument::saved, this, &TreeTabs::refreshTitles);
    tabs_->show();
    tabs_->addTab(added, {});
    refreshTitles();
}

void TreeTabs::refreshTitles() {
    for (int index = 0; index < tabs_->count(); ++index) {
        const TreeDocument& tree = canvasAt(index)->document();
        tabs_->setTabText(index, plainMenuText(fileNameOf(tree.path())) + (tree.isModified() ? " •" : ""));
        tabs_->setTabToolTip(index, plainTooltip(QDir::toNativeSeparators(toQt(tree.path()))));
    }
    emit titlesChanged();
}

void TreeTabs::refreshNotice() {
    const bool hasWorld = document() != nullptr && run_->setup() != nullptr;
    const bool isBystander = hasWorld && !run_->trees().contains(document()->path());
    QString text = flash_;
    if (text.isEmpty() && isBystander) {
        text = tr("The world is not running this tree.");
    } else if (text.isEmpty() && hasWorld && hasErrors(run_->problems())) {
        text = run_->hasIdleRole() ? tr("The agents stand still until the errors are fixed.")
                                   : tr("The agents keep running the last version that had no errors.");
    }
    noticeText_->setText(text);
    runButton_->setVisible(flash_.isEmpty() && isBystander);
    notice_->setVisible(!text.isEmpty());
    const int noticeHeight = notice_->heightForWidth(width());
    notice_->setGeometry(0, height() - noticeHeight, width(), noticeHeight);
    notice_->raise();
}

} // namespace copse::editor
