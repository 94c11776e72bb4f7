#include "dock_layout.h"

#include <copse/merge/merge.h>

#include <QLayout>
#include <QTabBar>

#include <algorithm>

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

DockLayout::DockLayout(QMainWindow& window, const Docks& docks, TreeTabs& tabs)
    : window_(&window), docks_(&docks), tabs_(&tabs) {
    window.setDockOptions(QMainWindow::AnimatedDocks | QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomLeftCorner, Qt::BottomDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void DockLayout::reset() {
    hiddenLayout_.clear();
    const auto place = [this](Qt::DockWidgetArea area, std::initializer_list<DockId> ids) {
        for (const DockId id : ids) {
            docks_->get(id)->setFloating(false);
            window_->addDockWidget(area, docks_->get(id));
            docks_->get(id)->show();
        }
    };
    // These never stand side by side, even for a moment, or the window would widen to hold them all.
    const auto stack = [this](DockId front, std::initializer_list<DockId> others) {
        for (const DockId id : others) {
            docks_->get(id)->setFloating(false);
            window_->tabifyDockWidget(docks_->get(front), docks_->get(id));
            docks_->get(id)->show();
        }
        docks_->get(front)->raise();
    };
    place(Qt::LeftDockWidgetArea, {dock::kTrees, dock::kNodes});
    place(Qt::RightDockWidgetArea, {dock::kWorld, dock::kInspector, dock::kWhy});
    place(Qt::BottomDockWidgetArea, {dock::kTimeline, dock::kBlackboard});
    stack(dock::kNodes, {dock::kAgents});
    stack(dock::kTimeline, {dock::kProblems, dock::kLog, dock::kFind, dock::kBreakpoints, dock::kProfile, dock::kTests,
                            dock::kChanges, dock::kConflicts});
    showConflictsIfAny();
    window_->resizeDocks({docks_->get(dock::kTrees), docks_->get(dock::kWorld)}, {210, window_->width() * 31 / 100},
                         Qt::Horizontal);
    window_->resizeDocks({docks_->get(dock::kTimeline), docks_->get(dock::kBlackboard)},
                         {(window_->width() * 69 / 100) - 330, 330}, Qt::Horizontal);
    window_->resizeDocks({docks_->get(dock::kTrees), docks_->get(dock::kNodes)}, {130, window_->height() - 400},
                         Qt::Vertical);
    window_->resizeDocks({docks_->get(dock::kWorld), docks_->get(dock::kInspector), docks_->get(dock::kWhy)},
                         {window_->height() * 34 / 100, window_->height() * 35 / 100, window_->height() * 23 / 100},
                         Qt::Vertical);
    window_->resizeDocks({docks_->get(dock::kTimeline), docks_->get(dock::kBlackboard)}, {192, 192}, Qt::Vertical);
}

void DockLayout::showConflictsIfAny() {
    const TreeDocument* front = tabs_->document();
    const bool hasConflicts = front != nullptr && !interop::conflictsIn(front->content().file).empty();
    if (hasConflicts) {
        docks_->get(dock::kConflicts)->bringUp();
    } else {
        docks_->get(dock::kConflicts)->hide();
    }
}

// Not by restoreState, which in Qt 6.4 can crash once panels have been moved while others were hidden.
void DockLayout::togglePanels() {
    if (!hiddenLayout_.isEmpty()) {
        hiddenLayout_.clear();
        QList<int> widths;
        QList<int> heights;
        for (const Dock* front : hiddenFronts_) {
            widths << front->width();
            heights << front->height();
        }
        std::ranges::for_each(hiddenDocks_, &QWidget::show);
        window_->layout()->activate(); // Until then there are no tabs to raise.
        std::ranges::for_each(hiddenFronts_, &QWidget::raise);
        const QList<QDockWidget*> fronts(hiddenFronts_.begin(), hiddenFronts_.end());
        for (qsizetype index = 0; index < fronts.size(); ++index) {
            heights[index] += tabsHeightOf(*fronts[index]); // Qt takes them out of the size asked for.
        }
        window_->resizeDocks(fronts, widths, Qt::Horizontal);
        window_->resizeDocks(fronts, heights, Qt::Vertical);
        return;
    }
    hiddenLayout_ = window_->saveState(kLayoutVersion);
    hiddenDocks_ = window_->findChildren<Dock*>();
    hiddenDocks_.removeIf([](const Dock* each) { return each->isHidden(); });
    hiddenFronts_ = hiddenDocks_; // Qt keeps the panel of a tab that is behind outside the window.
    hiddenFronts_.removeIf(
        [this](const Dock* each) { return each->isFloating() || !window_->rect().intersects(each->geometry()); });
    tabs_->focusFront();
    std::ranges::for_each(hiddenDocks_, &QWidget::hide);
}

QByteArray DockLayout::saved() const {
    return hiddenLayout_.isEmpty() ? window_->saveState(kLayoutVersion) : hiddenLayout_;
}

void DockLayout::restore(const QByteArray& saved) {
    window_->restoreState(saved, kLayoutVersion);
    showConflictsIfAny();
}

} // namespace copse::editor
