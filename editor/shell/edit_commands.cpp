#include "shell/edit_commands.h"

#include "document/text.h"
#include "panels/type_groups.h"
#include "style/icons.h"
#include "style/widgets.h"

#include <QMenu>

namespace copse::editor {
namespace {

void shift(TreeDocument& document, const Node& node, bool later) {
    Spot spot = document.spotOf(node.id);
    const Node* parent = document.node(spot.parent);
    if (parent != nullptr && (later ? spot.index + 1 < parent->children.size() : spot.index > 0)) {
        spot.index = later ? spot.index + 2 : spot.index - 1;
        document.move(std::string(node.id), spot);
    }
}

void toggleDisabled(TreeDocument& document, const Node& node) {
    NodeFields fields = static_cast<const NodeFields&>(node);
    fields.disabled = !fields.disabled;
    document.setFields(
        fields, (fields.disabled ? EditCommands::tr("Disable %1") : EditCommands::tr("Enable %1")).arg(titleOf(node)));
}

} // namespace

EditCommands::EditCommands(Workspace& workspace, TreeTabs& tabs, QMenu& menu) : QObject(&menu), tabs_(&tabs) {
    QAction* undo = undoGroup_.createUndoAction(this);
    undo->setShortcuts(QKeySequence::Undo);
    QAction* redo = undoGroup_.createRedoAction(this);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu.addActions({undo, redo});
    menu.addSeparator();
    menu.addAction(tr("Add Node…"), Qt::CTRL | Qt::Key_K, this, &EditCommands::searchRequested);
    addCommand(menu, "rename", tr("Rename"), Qt::Key_F2,
               [this](TreeDocument&, const Node&) { emit renameRequested(); });
    addCommand(menu, "moveEarlier", tr("Move Earlier"), Qt::CTRL | Qt::Key_Left,
               [](TreeDocument& document, const Node& node) { shift(document, node, false); });
    addCommand(menu, "moveLater", tr("Move Later"), Qt::CTRL | Qt::Key_Right,
               [](TreeDocument& document, const Node& node) { shift(document, node, true); });
    disable_ = addCommand(menu, "disable", tr("Disable"), Qt::CTRL | Qt::Key_E, toggleDisabled);
    addCommand(menu, "delete", tr("Delete"), QKeySequence::Delete,
               [](TreeDocument& document, const Node& node) { document.remove(std::string(node.id)); });

    connect(&workspace, &Workspace::opened, this, [this](TreeDocument* document) {
        undoGroup_.addStack(&document->undoStack());
        connect(document, &TreeDocument::selectionChanged, this, &EditCommands::refresh);
        connect(document, &TreeDocument::changed, this, &EditCommands::refresh);
        refresh();
    });
    connect(tabs_, &TreeTabs::frontChanged, this, &EditCommands::refresh);
    connect(tabs_, &TreeTabs::menuRequested, this, &EditCommands::showCanvasMenu);
    refresh();
}

const Node* EditCommands::selected() const {
    const TreeDocument* document = tabs_->document();
    return document != nullptr ? document->node(document->selection()) : nullptr;
}

QAction* EditCommands::addCommand(QMenu& menu, const char* name, const QString& text, const QKeySequence& shortcut,
                                  const std::function<void(TreeDocument&, const Node&)>& apply) {
    QAction* action = menu.addAction(text, shortcut, this, [this, apply] {
        commitTyping();
        if (const Node* node = selected()) {
            apply(*tabs_->document(), *node);
        }
    });
    action->setObjectName(name);
    nodeCommands_ << action;
    return action;
}

void EditCommands::fillWithTypes(QMenu& menu, bool wraps) {
    TreeDocument* document = tabs_->document();
    const std::string id = document->selection();
    const Spot spot = document->spotNearSelection();
    menu.setEnabled(wraps ? !id.empty() : !document->refusal(spot));
    for (const TypeGroup& group : typeGroupsOf(*document)) {
        QMenu* submenu = nullptr;
        for (const NodeType* type : group.types) {
            if (wraps && type->arity.max == 0) {
                continue;
            }
            submenu = submenu != nullptr ? submenu : menu.addMenu(plainMenuText(group.title));
            submenu->addAction(iconOf(type), plainMenuText(spacedWords(type->name)), document,
                               [=, name = document->nameToWrite(*type)] {
                                   wraps ? document->wrap(id, name) : document->add(name, spot);
                               });
        }
    }
}

void EditCommands::showCanvasMenu(QPoint position) {
    TreeDocument* document = tabs_->document();
    auto* menu = new QMenu(tabs_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Node* node = selected();
    if (const auto subtree = node != nullptr ? document->subtreePathOf(*node) : std::nullopt) {
        menu->addAction(tr("Open Subtree"), this, [this, path = *subtree] { emit tabs_->subtreeActivated(path); });
        menu->addSeparator();
    }
    const bool addsBelow = node != nullptr && document->spotNearSelection().parent == node->id;
    const QString beside = node != nullptr ? tr("Add After") : tr("Add");
    fillWithTypes(*menu->addMenu(addsBelow ? tr("Add Child") : beside), false);
    if (node != nullptr) {
        fillWithTypes(*menu->addMenu(tr("Wrap In")), true);
        menu->addSeparator();
        menu->addActions(nodeCommands_);
    } else {
        menu->addAction(tr("Fit Tree"), tabs_->canvas(), &TreeCanvas::fit);
    }
    menu->popup(position);
}

void EditCommands::refresh() {
    undoGroup_.setActiveStack(tabs_->document() != nullptr ? &tabs_->document()->undoStack() : nullptr);
    const Node* node = selected();
    for (QAction* action : nodeCommands_) {
        action->setEnabled(node != nullptr);
    }
    disable_->setText(node != nullptr && node->disabled ? tr("Enable") : tr("Disable"));
}

} // namespace copse::editor
