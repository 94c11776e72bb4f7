#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

/// Also adds the note that says what one is looking at. It shows on a first run.
void fillHelpMenu(QMenu& menu, const Workbench& bench);

} // namespace copse::editor
