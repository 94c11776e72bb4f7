#pragma once

#include <copse/sim/world.h>

namespace copse::samples {

/// Every world that ships. The editor opens the first one's showcase.
const sim::WorldTypes& worlds();

/// Where the samples' files are: among an installation's data if the program is part of one, or else in the source.
const std::string& folder();
bool areInstalled();

} // namespace copse::samples
