#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

void fillFileMenu(QMenu& menu, const Workbench& bench);

} // namespace copse::editor
