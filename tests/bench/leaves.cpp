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

} // namespace copse::bench
