#include "widgets/dock.h"

#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <QAction>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QTabBar>
#include <QToolButton>

namespace copse::editor {

Dock::Dock(const char* name, const QString& title, QWidget* content, QWidget* parent)
    : QDockWidget(title, parent), title_(plainLabel(title)) {
    setObjectName(name);
    setWidget(content);
    title_->setObjectName("dockTitle");
    title_->setIndent(0);
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 0, 4, 0);
    row->setSpacing(0);
    row->addWidget(title_);
    row->addStretch();
    setTitleBarWidget(bar);
    const auto refreshAll = [parent] {
        for (Dock* dock : parent->findChildren<Dock*>()) {
            dock->refreshTitleBar();
        }
        // The window reuses these in no fixed order, so Tab would visit them in none.
        for (QTabBar* tabs : parent->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
            tabs->setFocusPolicy(Qt::NoFocus);
        }
    };
    // Queued, because the window's layout is not final while it sends these.
    connect(this, &QDockWidget::dockLocationChanged, this, refreshAll, Qt::QueuedConnection);
    connect(this, &QDockWidget::topLevelChanged, this, refreshAll, Qt::QueuedConnection);
    connect(this, &QDockWidget::visibilityChanged, this, refreshAll, Qt::QueuedConnection);
}

void Dock::setTitle(const QString& title) {
    const QString menuText = toggleViewAction()->text();
    title_->setText(title);
    setWindowTitle(plainMenuText(title));
    toggleViewAction()->setText(menuText);
}

void Dock::addToTitleBar(QWidget* widget) {
    titleBarWidget()->layout()->addWidget(widget);
}

void Dock::addButton(QAction* command, const char* icon) {
    command->setIcon(themedIcon(icon, &Theme::muted));
    addToTitleBar(quietButton(command));
}

void Dock::addBelowContent(QWidget* addition) {
    QWidget* content = widget();
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(content, 1);
    column->addWidget(addition);
    both->setFocusProxy(content);
    setWidget(both);
    content->show();
}

void Dock::bringUp() {
    show();
    raise();
}

void Dock::refreshTitleBar() {
    const auto* window = qobject_cast<QMainWindow*>(parentWidget());
    const bool hasTab = window != nullptr && !isFloating() && !window->tabifiedDockWidgets(this).isEmpty();
    title_->setVisible(!hasTab);
}

} // namespace copse::editor
