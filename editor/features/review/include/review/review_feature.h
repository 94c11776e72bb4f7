#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

/// The Review menu, and the Tests, Changes and Conflicts panels. It also decides which of them paints on the tree.
void installReview(const Workbench& bench, QMenu& menu);

} // namespace copse::editor
