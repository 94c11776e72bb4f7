#pragma once

#include <copse/sim/timeline.h>

namespace copse::sim {

/// A run with all that is needed to have it again, on any machine.
struct Recording {
    Setup setup;
    std::uint64_t seed = 1;
    Programs programs; ///< Before any input.
    std::vector<TimedInput> inputs{};
    /// One for tick 0, and one after each tick.
    std::vector<std::uint32_t> hashes{};
    int rules = 1; ///< Of the world that it was made in.

    /// Where an editor opens it.
    Tick shownTick = 0;
    std::string shownAgent{};

    [[nodiscard]] Tick ticks() const { return static_cast<Tick>(hashes.size()) - 1; }
    /// The last version of each tree and node file.
    [[nodiscard]] std::vector<SourceFile> lastFiles() const;
    [[nodiscard]] Programs lastPrograms() const;
};

/// As a recording holds it.
[[nodiscard]] std::uint32_t shortHashOf(const Simulation& simulation);

/// Says that a replay differs, from a tick on, and what is known about why.
[[nodiscard]] std::string describeDivergence(const Recording& recording, Tick tick);

/// The text of a recording file. Its trees lose their folders, and refer to each other by name alone.
[[nodiscard]] Result<std::string> writeRecording(const Recording& recording, const std::string& path);

/// Reads and checks a recording, but does not run it. Its trees get paths in `folder`, where nothing is read or
/// written.
[[nodiscard]] Result<Recording> readRecording(std::string_view bytes, const std::string& path, const WorldTypes& worlds,
                                              const std::string& folder);

} // namespace copse::sim
