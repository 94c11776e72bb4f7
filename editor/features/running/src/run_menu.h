#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

void fillRunMenu(QMenu& menu, const Workbench& bench);

} // namespace copse::editor
