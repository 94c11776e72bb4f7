#pragma once

#include "kitten/src/village.h"

#include <copse/sim/scenario.h>

namespace copse::kitten {

/// The world at tick 0. Also checks the script. The result counts only if the sink got no error.
Village readVillage(const sim::Scenario& scenario, std::uint64_t seed, ProblemSink& sink);

} // namespace copse::kitten
