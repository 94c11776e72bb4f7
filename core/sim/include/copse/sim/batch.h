#pragma once

#include <copse/sim/simulation.h>

#include <functional>

namespace copse::sim {

struct Seeds {
    std::uint64_t first = 1;
    std::size_t count = 1;

    [[nodiscard]] bool contains(std::uint64_t seed) const { return seed - first < count; }
};

/// Reads a range of up to a million, such as "1..200".
[[nodiscard]] std::optional<Seeds> parseSeeds(std::string_view range);

/// How many runs share the machine. Their figures do not depend on it.
struct Workers {
    unsigned threads = 0; ///< 0 is one for each core.
    /// Called with the numbers of finished runs and of all, by one thread at a time.
    std::function<void(std::size_t, std::size_t)> onProgress{};
    /// Asked by any thread before each tick. Once it says yes, the results mean nothing.
    std::function<bool()> isCancelled = [] { return false; };

    /// Calls `run` with each number below `count`.
    void share(std::size_t count, const std::function<void(std::size_t)>& run) const;
};

struct Batch {
    Seeds seeds;
    std::int64_t ticks = 0;
    Workers workers{};
    /// Hears of each run-time error, from one thread at a time.
    std::function<void(const Json& event, std::uint64_t seed, std::int64_t tick)> onError{};
};

/// Runs a scenario once for each seed, and gives `{"runs": N, "metrics": {NAME: {"mean", "stddev", "min", "max"}}}`.
[[nodiscard]] Json runBatch(const Setup& setup, const Programs& programs, const Batch& batch);

/// A mean, with half the width of its 95% confidence interval.
struct Estimate {
    double mean = 0;
    double margin = 0;

    /// By Student's t. One value has an infinite margin.
    [[nodiscard]] static Estimate of(const std::vector<double>& values);
};

struct MetricComparison {
    std::string name;
    Estimate before;
    Estimate after;
    Estimate change; ///< Seed by seed, which cancels the luck that both runs of a seed share.

    [[nodiscard]] bool isClear() const { return std::abs(change.mean) > change.margin; }
};

/// Runs two sets of trees on the same seeds.
[[nodiscard]] std::vector<MetricComparison> compareRuns(const Setup& setup, const Programs& before,
                                                        const Programs& after, const Batch& batch);

} // namespace copse::sim
