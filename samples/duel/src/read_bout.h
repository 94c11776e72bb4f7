#pragma once

#include "duel/src/bout.h"

#include <copse/sim/scenario.h>

namespace copse::duel {

/// The bout at the start of its first round. Checks the script too.
[[nodiscard]] Bout readBout(const sim::Scenario& scenario, std::uint64_t seed, ProblemSink& sink);

} // namespace copse::duel
