#pragma once

// An export is one file with all that a game needs of a tree. `load` and `loadBytes` read it.

#include <copse/load.h>

#include <string>

namespace copse {

/// Checks a tree, and gives its export: always the same bytes for the same trees, wherever they lie.
[[nodiscard]] Result<std::string> exportTree(const std::string& path, const Sources& sources = {});

/// The same for a compiled tree. Its node types are declared as the game has registered them.
[[nodiscard]] std::string exportProgram(const Program& program);

} // namespace copse
