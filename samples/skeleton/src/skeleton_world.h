#pragma once

#include <copse/sim/world.h>

namespace copse::skeleton {

/// Skeletons that patrol a crypt, hunt the player, and eat corpses.
sim::WorldType worldType();

} // namespace copse::skeleton
