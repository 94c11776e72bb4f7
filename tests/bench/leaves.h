#pragma once

// The game code that both versions of each workload call. It has a file of its own so that neither can inline it.

#include <copse/call.h>

#include <array>
#include <cstdint>
#include <span>

namespace copse::bench {

inline constexpr std::uint32_t kGuardBranches = 7;

struct Npc {
    std::array<std::uint8_t, 16> senses{};
    /// Changes with every leaf call and with their order, which proves that two versions did the same work.
    std::uint64_t checksum = 0;
};

inline void rerollSenses(Npc& npc, Random& random) {
    const std::array bits{random.next(), random.next()};
    std::memcpy(npc.senses.data(), bits.data(), npc.senses.size());
}

bool sense(Npc& npc, std::uint32_t which);
void actAtOnce(Npc& npc, std::uint32_t which);
/// Succeeds on its `length`th tick, or never if that is 0.
Status actFor(Npc& npc, std::uint32_t which, std::int32_t& ticks, std::int32_t length);
void halted(Npc& npc, std::uint32_t which);

struct Percept {
    double health = 0;
    Vec2 foe;
};
Percept perceive(Npc& npc);
/// An action whose amount goes into the checksum.
void actBy(Npc& npc, std::uint32_t which, double amount);

std::uint64_t checksumOf(std::span<const Npc> npcs);

} // namespace copse::bench
