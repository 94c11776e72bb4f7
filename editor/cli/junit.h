#pragma once

#include <copse/sim/testing.h>

namespace copse::cli {

struct TestedScenario {
    std::string path;
    double seconds = 0;
    Problems errors{}; ///< That kept it from running.
    std::vector<sim::TestResult> results{};
};

/// A suite for each scenario, and a case for each expectation.
[[nodiscard]] std::string writeJunit(const std::vector<TestedScenario>& scenarios);

} // namespace copse::cli
