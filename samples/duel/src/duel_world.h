#pragma once

#include <copse/sim/world.h>

namespace copse::duel {

/// Two sword fighters on a line, who must guess where the next blow will come.
[[nodiscard]] sim::WorldType worldType();

} // namespace copse::duel
