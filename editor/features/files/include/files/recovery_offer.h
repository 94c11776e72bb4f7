#pragma once

#include "document/recovery.h"

namespace copse::editor {

class FileCommands;

/// Asks about the unsaved work that a crashed editor left, if there is any. What is put off is offered again next time.
void offerRecovery(Recovery& recovery, FileCommands& files, QWidget* parent);

} // namespace copse::editor
