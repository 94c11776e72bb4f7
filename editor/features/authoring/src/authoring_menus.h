#pragma once

#include "authoring/authoring_feature.h"

namespace copse::editor {

void fillEditMenu(QMenu& menu, const Workbench& bench);
void fillNodeMenu(QMenu& menu, const Workbench& bench);
void fillGoMenu(QMenu& menu, const Workbench& bench);

} // namespace copse::editor
