#pragma once

#include <copse/sim/setup.h>

namespace copse::bench {

/// A scenario that is ready to run.
struct Subject {
    sim::Setup setup;
    sim::Programs programs;
};

std::string scenarioPath(const std::string& world, const std::string& scenario);
/// Throws std::runtime_error if it does not load.
Subject sampleScenario(const std::string& world, const std::string& scenario);

} // namespace copse::bench
