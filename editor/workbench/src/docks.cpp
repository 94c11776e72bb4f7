#include "workbench/docks.h"

#include "widgets/widgets.h"

namespace copse::editor {

Docks::Docks(QWidget& window, TreeTabs& tabs) : QObject(&window), window_(&window) {
    connect(&tabs, &TreeTabs::frontChanged, this, [this, &tabs] {
        commitTyping(); // While the inspector still has the tree that it was typed for.
        for (DocumentPanel* panel : panels_) {
            panel->setDocument(tabs.document());
        }
    });
}

Dock* Docks::add(DockId id, const QString& title, QWidget* content) {
    auto* dock = new Dock(id.name, title, content, window_);
    byName_.emplace(id.name, dock);
    return dock;
}

} // namespace copse::editor
