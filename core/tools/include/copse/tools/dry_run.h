#pragma once

#include <copse/json/json.h>
#include <copse/load.h>
#include <copse/registry.h>

#include <functional>
#include <string>

namespace copse {

/// How a script spells results, in the order of Status.
inline constexpr std::string_view kResultLetters = "FSR";

struct DryRunOutput {
    /// Receives `{"tick", "status", "calls", "blackboard"}` after each tick.
    std::function<void(const Json& line)> onTick;
    std::function<void(std::int64_t tick, const Report& report)> onReport;
    /// Whether `blackboard` also lists the keys that are private to subtrees, as `callerId/key`.
    bool privateKeys = false;
};

/// Runs a tree with no game: a script stands in for its actions and conditions.
/// Returns the problems of both files. If any is an error, nothing ran.
[[nodiscard]] Problems dryRun(const std::string& treePath, const std::string& scriptPath, const DryRunOutput& output,
                              const Sources& sources = diskSources());

} // namespace copse
