#pragma once

#include "import/foreign.h"

namespace copse::interop {

/// The Copse files for what was read. With no tree, the node file is named after `stem`.
[[nodiscard]] std::vector<Import::File> convert(Foreign& foreign, const std::string& stem);

/// The list under `editor` of the ids of calls that linked equal names, so that an export can say so again.
inline constexpr std::string_view kAutoremapList = "autoremap";

} // namespace copse::interop
