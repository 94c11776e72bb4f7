#pragma once

#include "testing/checker.h"

#include <copse/sim/testing.h>

namespace copse::sim {

/// Has a failed run again under the debugger, to record it and to find out what the agent did instead.
[[nodiscard]] TestFailure explainFailure(const Setup& setup, const Programs& programs, std::uint64_t seed,
                                         const Expectation& expectation, const Violation& violation,
                                         const Workers& workers);

} // namespace copse::sim
