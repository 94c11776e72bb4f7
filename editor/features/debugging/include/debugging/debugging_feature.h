#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

/// The Debug menu, and the Blackboard, Timeline, Why, Agents, Breakpoints and Profile panels.
void installDebugging(const Workbench& bench, QMenu& menu);

} // namespace copse::editor
