#include "running/world_tools.h"

#include "document/text.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <QMenu>
#include <QToolButton>

#include <utility>

namespace copse::editor {
namespace {

QToolButton* quietButton() {
    auto* button = new QToolButton;
    button->setProperty("role", "quiet");
    button->setFocusPolicy(Qt::TabFocus); // A click must not take WASD away from the game.
    return button;
}

} // namespace

WorldTools::WorldTools(const LiveRun& run, WorldView& view, QWidget* parent)
    : QWidget(parent),
      run_(&run),
      view_(&view),
      row_(new QHBoxLayout(this)),
      buttons_(new QButtonGroup(this)),
      menu_(new QMenu(tr("World"), this)) {
    row_->setContentsMargins(8, 0, 8, 0);
    row_->setSpacing(1);
    QToolButton* overlays = quietButton();
    overlays->setObjectName("overlays");
    overlays->setIcon(themedIcon("layers"));
    overlays->setToolTip(tr("Overlays"));
    overlays->setMenu(menu_);
    overlays->setPopupMode(QToolButton::InstantPopup);
    row_->addSpacing(6);
    row_->addWidget(overlays);

    view_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(view_, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { menu_->popup(view_->mapToGlobal(at)); });
    connect(view_, &WorldView::toolDropped, this, [this] { buttons_->buttons().constFirst()->setChecked(true); });
    connect(menu_, &QMenu::aboutToShow, this, &WorldTools::fillMenu);
    connect(run_, &LiveRun::restarted, this, &WorldTools::rebuild);
    connect(run_, &LiveRun::restarted, this, &WorldTools::fillMenu); // The command palette reads it unopened.
}

void WorldTools::rebuild() {
    const sim::WorldType* type = run_->scenario() != nullptr ? run_->scenario()->type : nullptr;
    if (type_ == type) {
        return;
    }
    type_ = type;
    qDeleteAll(buttons_->buttons());
    view_->setTool(nullptr);
    if (type_ == nullptr) {
        return;
    }
    if (!type_->tools.empty()) {
        addTool(tr("Move"), tr("Click an agent to watch it, or drag anything to move it (Escape)"), nullptr);
        buttons_->buttons().constFirst()->setChecked(true);
    }
    for (const sim::Tool& tool : type_->tools) {
        addTool(toQt(tool.name), tool.paints ? tr("Click or drag in the world") : tr("Click in the world"), &tool);
    }
}

void WorldTools::addTool(const QString& name, const QString& help, const sim::Tool* tool) {
    QToolButton* button = quietButton();
    button->setObjectName(name);
    button->setText(plainMenuText(name));
    button->setToolTip(help);
    button->setCheckable(true);
    row_->insertWidget(static_cast<int>(buttons_->buttons().size()), button);
    buttons_->addButton(button);
    connect(button, &QToolButton::clicked, this, [this, tool] {
        view_->setTool(tool);
        view_->setFocus();
    });
}

void WorldTools::fillMenu() {
    menu_->clear();
    menu_->addAction(tr("Fit World"), view_, &WorldView::fit);
    if (run_->picture() == nullptr) {
        return;
    }
    std::optional<bool> lastWasExclusive;
    for (const sim::Overlay& overlay : run_->picture()->overlays()) {
        if (lastWasExclusive != overlay.exclusive) {
            lastWasExclusive = overlay.exclusive;
            menu_->addSeparator();
        }
        QAction* action = menu_->addAction(plainMenuText(toQt(overlay.name)), this,
                                           [this, overlay](bool shown) { view_->setOverlay(overlay, shown); });
        action->setCheckable(true);
        action->setChecked(view_->showsOverlay(overlay.name));
    }
}

} // namespace copse::editor
