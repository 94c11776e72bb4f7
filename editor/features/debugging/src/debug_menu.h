#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

void fillDebugMenu(QMenu& menu, const Workbench& bench);

/// Asks about a breakpoint. With no `index`, it is a new one.
void editBreakpoint(const Workbench& bench, Breakpoint breakpoint, std::optional<std::size_t> index);

} // namespace copse::editor
