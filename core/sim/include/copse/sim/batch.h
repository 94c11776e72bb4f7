#pragma once

#include <copse/sim/simulation.h>

#include <functional>

namespace copse::sim {

struct Batch {
    std::uint64_t firstSeed = 1;
    std::size_t runs = 1;
    std::int64_t ticks = 0;
    unsigned threads = 0; ///< 0 is one for each core. The figures do not depend on it.
    /// Called with the number of finished runs, by one thread at a time.
    std::function<void(std::size_t)> onProgress{};
};

/// Runs a scenario once for each seed, and gives `{"runs": N, "metrics": {NAME: {"mean", "stddev", "min", "max"}}}`.
[[nodiscard]] Json runBatch(const Setup& setup, const Programs& programs, const Batch& batch);

} // namespace copse::sim
