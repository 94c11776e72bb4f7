#pragma once

#include "workbench/docks.h"

#include <QMainWindow>

namespace copse::editor {

/// Where the docks stand in the window.
class DockLayout {
public:
    DockLayout(QMainWindow& window, const Docks& docks, TreeTabs& tabs);

    /// All the docks must have been added.
    void reset();
    void togglePanels();

    // For the user's settings.
    [[nodiscard]] QByteArray saved() const;
    void restore(const QByteArray& saved);

private:
    void showConflictsIfAny();

    QMainWindow* window_;
    const Docks* docks_;
    TreeTabs* tabs_;
    QByteArray hiddenLayout_; ///< What to remember for next time, while the panels are hidden.
    QList<Dock*> hiddenDocks_;
    QList<Dock*> hiddenFronts_; ///< Those of them whose tabs were in front.
};

} // namespace copse::editor
