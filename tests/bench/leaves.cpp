#include "leaves.h"

namespace copse::bench {
namespace {

void note(Npc& npc, std::uint32_t call) {
    npc.checksum = (npc.checksum * 3) + call + 1;
}

} // namespace

bool sense(Npc& npc, std::uint32_t which) {
    note(npc, which);
    return npc.senses[which] < 128;
}

void actAtOnce(Npc& npc, std::uint32_t which) {
    note(npc, which);
}

Status actFor(Npc& npc, std::uint32_t which, std::int32_t& ticks, std::int32_t length) {
    note(npc, 100 + which);
    return ++ticks == length ? Status::Success : Status::Running;
}

void halted(Npc& npc, std::uint32_t which) {
    note(npc, 200 + which);
}

Percept perceive(Npc& npc) {
    note(npc, 300);
    return {static_cast<double>(npc.senses[0]), {npc.senses[1] - 128.0, npc.senses[2] - 128.0}};
}

void actBy(Npc& npc, std::uint32_t which, double amount) {
    note(npc, 400 + which + static_cast<std::uint32_t>(amount * 1024));
}

std::uint64_t checksumOf(std::span<const Npc> npcs) {
    std::uint64_t sum = 0;
    for (const Npc& npc : npcs) {
        sum = Random::mix(sum + npc.checksum);
    }
    return sum;
}

} // namespace copse::bench
