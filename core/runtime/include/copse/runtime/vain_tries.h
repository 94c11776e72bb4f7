#pragma once

// Keeps `haltFirst` from starving a branch.
//
// An earlier child that starts, starts a game action and gives way, all on one tick, has tried in vain. From then on it
// is tried without halting first, until it takes over or its parent ends. Each such child has a bit in the agent. The
// bit is set as soon as the child starts an action, and the end of the tick clears it if the child has taken over.

#include <copse/runtime/code.h>

namespace copse::detail {

using TryWord = std::uint32_t;
inline constexpr std::uint32_t kTriesInWord = 32;

/// Call as a game action starts. Gives the outermost child that this begins a try of, unless that has tried in vain.
const Interrupter* noteTry(const Code& code, const Memory& memory, const Op& action);
/// Call after a halt in the middle of a tick, since the parents that it ended may start again on that tick.
void forgetTriesOfEnded(const Code& code, const Memory& memory, std::uint32_t cursor);
/// Call after each tick.
void settleTries(const Code& code, const Memory& memory);

/// The children that have tried in vain.
[[nodiscard]] std::vector<NodeIndex> vainTriesOf(const Code& code, const std::byte* agent);
/// For an agent whose cursors are set. It does nothing for a node that cannot have tried in vain.
void restoreVainTry(const Code& code, const Memory& memory, NodeIndex child);

} // namespace copse::detail
