#pragma once

// The few parts of the interpreter that are compiled into a game, beside each of its hooks. Not for games to use.

#include <copse/status.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace copse::detail {

struct Link;

/// A run of ops, each of which starts the next.
struct Chain {
    std::byte* agent = nullptr;
    const Link* current = nullptr; ///< The op that started last.
    const Link* stop = nullptr;    ///< A jump to here or beyond ends the run.
};

/// Starts an op, and perhaps more after it. Gives the result of the last one.
using Starter = Status (*)(Chain& chain, const Link& op, void* context);

/// What starting an op takes.
struct Link {
    Starter start = nullptr;
    const void* closure = nullptr;
    std::array<const Link*, 2> next{}; ///< By Status.
    std::uint32_t state = 0;           ///< Offset in the agent's block.
    bool needsPreparing = false;
};

/// Halts the action that this one displaces, and clears its state.
void prepare(Chain& chain, const Link& op);

} // namespace copse::detail
