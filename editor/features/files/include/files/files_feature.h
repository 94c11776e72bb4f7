#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

/// The File menu, and the Trees panel.
void installFiles(const Workbench& bench, QMenu& menu);

} // namespace copse::editor
