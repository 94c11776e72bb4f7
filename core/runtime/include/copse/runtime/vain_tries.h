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

inline std::uint32_t offsetOfTryWord(const Code& code, std::size_t interrupter) {
    return code.vainTries + static_cast<std::uint32_t>(interrupter / kTriesInWord * sizeof(TryWord));
}

inline TryWord tryBitOf(std::size_t interrupter) {
    return TryWord{1} << (interrupter % kTriesInWord);
}

inline bool isRunning(const Memory& memory, const NodeOps& node) {
    return node.range.contains(memory.at<OpIndex>(node.cursor));
}

/// Call as a game action starts. Gives the outermost child that this begins a try of, unless that has tried in vain.
[[gnu::always_inline]] inline const Interrupter* noteTry(const Code& code, const Memory& memory, const Op& action) {
    const Interrupter* outermost = nullptr;
    bool hasTried = false;
    for (std::uint32_t index = code.interrupterOf[action.node];
         index != Interrupter::kNone && !isRunning(memory, code.interrupters[index].own); index = outermost->outer) {
        auto& word = memory.at<TryWord>(offsetOfTryWord(code, index));
        hasTried = (word & tryBitOf(index)) != 0;
        word |= tryBitOf(index);
        outermost = &code.interrupters[index];
    }
    return hasTried ? nullptr : outermost;
}

/// A quick test, for every tick.
inline bool mayHaveTries(const Code& code, const Memory& memory) {
    return !code.interrupters.empty() &&
           (memory.at<TryWord>(code.vainTries) != 0 || code.interrupters.size() > kTriesInWord);
}

/// Call after a halt in the middle of a tick, since the parents that it ended may start again on that tick.
void forgetTriesOfEnded(const Code& code, const Memory& memory, std::uint32_t cursor);
/// Call after each tick that may have left any.
void settleTries(const Code& code, const Memory& memory);

/// The children that have tried in vain.
[[nodiscard]] std::vector<NodeIndex> vainTriesOf(const Code& code, const std::byte* agent);
/// For an agent whose cursors are set. It does nothing for a node that cannot have tried in vain.
void restoreVainTry(const Code& code, const Memory& memory, NodeIndex child);

} // namespace copse::detail
