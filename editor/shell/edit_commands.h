#pragma once

#include "shell/tree_tabs.h"

#include <QUndoGroup>

class QMenu;

namespace copse::editor {

/// The commands that act on the tree in front, for the Edit menu and the canvas's own menu.
class EditCommands : public QObject {
    Q_OBJECT

public:
    EditCommands(Workspace& workspace, TreeTabs& tabs, QMenu& menu);

signals:
    void searchRequested();
    void renameRequested();

private:
    /// The selected node of the tree in front, or null.
    [[nodiscard]] const Node* selected() const;
    QAction* addCommand(QMenu& menu, const char* name, const QString& text, const QKeySequence& shortcut,
                        const std::function<void(TreeDocument&, const Node&)>& apply);
    void fillWithTypes(QMenu& menu, bool wraps);
    void showCanvasMenu(QPoint position);
    void refresh();

    TreeTabs* tabs_;
    QUndoGroup undoGroup_;
    QList<QAction*> nodeCommands_;
    QAction* disable_ = nullptr;
};

} // namespace copse::editor
