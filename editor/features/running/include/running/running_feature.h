#pragma once

#include "workbench/workbench.h"

#include <QMainWindow>

namespace copse::editor {

class ScenarioWatcher;
class WorldView;

/// What the window and other features need of it.
struct RunningFeature {
    WorldView* world;
    QMenu* worldMenu;
    ScenarioWatcher* scenario;
};

/// The run bar, the Run menu, and the World and Log panels.
RunningFeature installRunning(const Workbench& bench, QMainWindow& window, QMenu& menu);

} // namespace copse::editor
