#pragma once

#include "running/world_view.h"

class QButtonGroup;
class QHBoxLayout;
class QMenu;

namespace copse::editor {

/// The row above the world: what the mouse does there, and which overlays show.
class WorldTools : public QWidget {
    Q_OBJECT

public:
    WorldTools(const LiveRun& run, WorldView& view, QWidget* parent = nullptr);

    /// Always up to date when it opens.
    [[nodiscard]] QMenu* viewMenu() const { return menu_; }

private:
    void rebuild();
    void addTool(const QString& name, const QString& help, const sim::Tool* tool);
    void fillMenu();

    const LiveRun* run_;
    WorldView* view_;
    const sim::WorldType* type_ = nullptr;
    QHBoxLayout* row_;
    QButtonGroup* buttons_;
    QMenu* menu_;
};

} // namespace copse::editor
