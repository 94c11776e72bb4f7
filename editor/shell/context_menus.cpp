#include "document/text.h"
#include "edits/subtrees.h"
#include "shell/file_commands.h"
#include "shell/menus.h"

#include <QMenu>

namespace copse::editor {

void popUpCanvasMenu(const Parts& parts, QPoint pixel) {
    const TreeCanvas& canvas = *parts.tabs->canvas();
    const QPoint at = canvas.mapToGlobal(pixel);
    if (hasSelection(canvas.document())) {
        parts.commands->popUp(at, {"openSubtree", "",         "add",     "addAfter", "wrap",    "unwrap",
                                   "changeType",  "editType", "",        "cut",      "copy",    "paste",
                                   "duplicate",   "delete",   "",        "rename",   "comment", "disable",
                                   "silence",     "collapse", "cutWire", "makeRoot", "",        "extract",
                                   "inline",      "findUses", "",        "breakOn",  "force"});
    } else {
        parts.commands->popUp(at, {"add", "addNote", "paste", "", "selectAll", "expandAll", "fit"});
    }
}

void popUpKeyMenu(const Parts& parts, QPoint globalPosition) {
    if (const TreeDocument* front = parts.tabs->document(); front != nullptr && !front->selection().key.empty()) {
        parts.commands->popUp(
            globalPosition, {"rename", "findUses", "delete", "", "poke", "breakpoint", "editBreakpoint", "", "addKey"});
    } else if (front != nullptr) {
        parts.commands->popUp(globalPosition, {"poke", "addKey"});
    }
}

void popUpFileMenu(const Parts& parts, const std::string& path, QPoint globalPosition) {
    auto* menu = new QMenu(parts.tabs);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (!path.empty()) {
        if (TreeDocument* front = parts.tabs->document(); front != nullptr && front->path() != path) {
            menu->addAction(QObject::tr("Add as Subtree"), front, [front, path] {
                addNode(*front, newSubtreeNode(*front, path), spotBelowSelection(*front));
            });
        }
        menu->addAction(QObject::tr("Find Uses"), menu, [parts, path] { findUsesOfTree(parts, path); });
        menu->addAction(QObject::tr("Rename…"), menu, [parts, path] { parts.files->rename(path); });
        menu->addSeparator();
    }
    menu->addActions(parts.commands->named({"newTree", "openFolder"}));
    menu->popup(globalPosition);
}

} // namespace copse::editor
