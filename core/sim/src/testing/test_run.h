#pragma once

#include "testing/checker.h"

namespace copse::sim {

/// For each role, a tally for each node of its tree.
using Tallies = std::map<std::string, std::vector<NodeTally>>;

/// What one run made of one expectation.
struct Verdict {
    std::optional<Violation> violation;
    double measurement = 0;
};

struct TestRun {
    std::vector<Verdict> verdicts; ///< One for each expectation, even those that are not about this seed.
    Tallies tallies;
};

/// Runs one seed, traced, until the last tick that an expectation is about, or until `lastTick` if that is later.
[[nodiscard]] TestRun runTest(const Setup& setup, const Programs& programs, std::uint64_t seed,
                              std::span<const Expectation> expectations, const Workers& workers,
                              std::int64_t lastTick = 0);

} // namespace copse::sim
