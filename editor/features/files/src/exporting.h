#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

/// Of a subtree, it offers the trees that run it.
void exportForGame(const Workbench& bench, TreeDocument& document);
/// Refreshes every export that the open folder lists.
void exportAll(const Workbench& bench);
void exportXml(const Workbench& bench, const TreeDocument& document);

} // namespace copse::editor
