#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

/// Asks for another tool's files and a folder, and opens what they become.
void importTrees(const Workbench& bench);

} // namespace copse::editor
