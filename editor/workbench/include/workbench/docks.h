#pragma once

#include "widgets/dock.h"
#include "widgets/document_panel.h"
#include "workbench/ids.h"
#include "workbench/tree_tabs.h"

#include <map>

namespace copse::editor {

/// The window's docks.
class Docks : public QObject {
public:
    Docks(QWidget& window, TreeTabs& tabs);

    /// It takes over `content`.
    Dock* add(DockId id, const QString& title, QWidget* content);
    /// It must have been added.
    [[nodiscard]] Dock* get(DockId id) const { return byName_.at(id.name); }
    /// Gives a panel the tree in front from now on. Panels are told in the order of these calls.
    void giveFrontTree(DocumentPanel* panel) { panels_ << panel; }

private:
    QWidget* window_;
    std::map<std::string_view, Dock*> byName_;
    QList<DocumentPanel*> panels_;
};

} // namespace copse::editor
