#pragma once

#include <copse/sim/world.h>

namespace copse::kitten {

/// A kitten and its village, who find their way by walking down Dijkstra maps.
sim::WorldType worldType();

} // namespace copse::kitten
