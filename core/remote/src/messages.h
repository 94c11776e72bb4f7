#pragma once

// The parts of messages that both ends must agree on. docs/protocol.md describes them.

#include <copse/debug/target.h>
#include <copse/json/exact_value.h>
#include <copse/json/json.h>

#include <array>
#include <stdexcept>

namespace copse::remote {

/// What every reader throws for a message that makes no sense. It ends the connection.
struct BadMessage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline constexpr std::array<std::string_view, 5> kBreakpointNames{"start", "success", "failure", "halt", "change"};
inline constexpr std::array<std::string_view, 3> kTraceLevelNames{"watched", "all", "timed"};

Json message(std::string_view type, std::initializer_list<std::pair<std::string_view, Json>> members = {});

/// From 0 up to, but not including, `end`.
std::int64_t readIndex(const Json& json, std::size_t end);
debug::Tick readTick(const Json& json);
const std::string& readText(const Json& json);
/// Its position among the names.
std::size_t readName(const Json& json, std::span<const std::string_view> names);

// Nodes and keys go by their positions in one version of a tree.

Json writeTrace(const debug::TickTrace& trace, const Program& program);
debug::TickTrace readTrace(const Json& json, const Program& program, const detail::MakeName& makeName);

Json writeState(const AgentBase& agent, std::span<const ForcedResult> forced);
debug::Target::State readState(const Json& json, const Program& program, const detail::MakeName& makeName);

/// Adds `doing` and `dither`.
void writeReport(const debug::Crowd::Report& report, Json& into);
debug::Crowd::Report readReport(const Json& json, const Program& program);

Json writeTallies(const debug::Crowd::TreeStats& stats);
debug::Crowd::TreeStats readTallies(const Json& json, const Program& program);

} // namespace copse::remote
