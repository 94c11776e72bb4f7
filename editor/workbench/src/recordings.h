#pragma once

#include "document/workspace.h"

#include <copse/sim/recording.h>

namespace copse::editor {

/// Reads a recording, and writes the last version of its trees to a folder among the user's data, where they can be
/// opened and edited. A folder whose files have been changed since is left as it is.
/// `editedCopy` gets the folder of the latest copy that was passed over for that reason.
Result<sim::Recording> unpackRecording(const std::string& path, const std::string& bytes, const sim::WorldTypes& worlds,
                                       const Workspace& workspace, std::string& editedCopy);

} // namespace copse::editor
