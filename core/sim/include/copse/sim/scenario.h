#pragma once

#include <copse/base/messages.h>
#include <copse/json/json.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace copse::sim {

struct ScriptStep {
    std::int64_t tick = 1; ///< The step applies just before this tick.
    Json command;
};

/// A scenario file. The parts that stay JSON mean something only to its world.
struct Scenario {
    std::string path;
    Json whole; ///< The file as it was read.
    std::string name;
    std::string description;
    Json world;
    std::uint64_t seed = 1;
    std::optional<std::int64_t> ticks; ///< How long a run without a window lasts.
    Json trees;
    Json map;
    Json entities;
    Json settings;
    Json expect;                    ///< Only tests read it, so a mistake in it does not keep the world from running.
    std::vector<ScriptStep> script; ///< In order of tick.
};

/// Reads as much as makes sense; the sink tells whether there were errors.
[[nodiscard]] std::optional<Scenario> readScenario(std::string_view bytes, ProblemSink& sink);
[[nodiscard]] std::optional<Scenario> scenarioFrom(const Json& json, ProblemSink& sink);

/// Rewrites a scenario file in canonical form, keeping keys that this version does not know.
[[nodiscard]] Result<std::string> formatScenario(std::string_view bytes, const std::string& file);

} // namespace copse::sim
