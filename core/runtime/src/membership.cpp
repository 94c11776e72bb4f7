#include <copse/runtime/membership.h>

#include <copse/runtime/events.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/triggers.h>

#include <algorithm>
#include <limits>

namespace copse::detail {
namespace {

/// In place of an agent's last trigger and last frame.
constexpr std::uint64_t kHasLeft = std::numeric_limits<std::uint64_t>::max();

bool keepsGroupTime(const Code& code, const Memory& memory) {
    return code.membership != 0 && memory.group != nullptr;
}

} // namespace

Memory memoryOf(const Code& code, const std::byte* agent, const Group* group) {
    Memory memory{const_cast<std::byte*>(agent)};
    memory.groupOffsets = group != nullptr && !code.groupKeys.empty() ? GroupAccess::offsets(*group, code) : nullptr;
    if (memory.groupOffsets != nullptr) {
        memory.group = &GroupAccess::bytes(*const_cast<Group*>(group));
    }
    return memory;
}

void openTick(const Code& code, const Memory& memory, const Group* group) {
    if (keepsGroupTime(code, memory)) {
        GroupHeader& shared = memory.groupHeader();
        auto& own = memory.at<Membership>(code.membership);
        const std::int64_t clock = std::min(own.clock + memory.dt.units(), kLastClock);
        shared.frame += clock > shared.clock || own.frame == shared.frame ? 1 : 0;
        shared.clock = std::max(shared.clock, clock);
        ++shared.tickingCount;
        own = {shared.clock, shared.frame};
    }
    openTriggers(code, memory.agent, group);
    if (!code.events.empty()) {
        openEvents(code, memory);
    }
}

void closeTick(const Code& code, const Memory& memory, Group* group) {
    if (keepsGroupTime(code, memory)) {
        --memory.groupHeader().tickingCount;
    }
    closeTriggers(code, memory.agent, group, TriggerUse::Seen);
}

void meetGroup(const Code& code, std::byte* agent, const Group& group) {
    const bool isFirstGroup = !hasLeftGroup(code, agent);
    meetTriggers(code, agent, group, isFirstGroup);
    const Memory memory = memoryOf(code, agent, &group);
    if (!keepsGroupTime(code, memory)) {
        return;
    }
    memory.at<Membership>(code.membership) = {memory.groupHeader().clock, 0};
    for (const Slot& slot : code.events) {
        if (memory.isInGroup(slot)) {
            const EventQueue shared = groupEvents(code, memory, slot);
            ownEvents(code, memory, slot).counts().heard =
                isFirstGroup ? shared.counts().heard : shared.comeInGroup(memory.groupHeader());
        }
    }
}

void leaveGroup(const Code& code, std::byte* agent, const Group& group) {
    takeTriggers(code, agent, group);
    const Memory memory = memoryOf(code, agent, &group);
    for (const Slot& slot : code.events) {
        hearEvents(code, memory, slot);
    }
    releaseCooldowns(code, memory);
    markAsLeft(code, agent);
}

bool hasLeftGroup(const Code& code, const std::byte* agent) {
    return (code.lastHeard != 0 && valueAt<TriggerSerial>(agent + code.lastHeard) == kHasLeft) ||
           (code.membership != 0 && valueAt<Membership>(agent + code.membership).frame == kHasLeft);
}

void markAsLeft(const Code& code, std::byte* agent) {
    if (code.lastHeard != 0) {
        Memory{agent}.at<TriggerSerial>(code.lastHeard) = kHasLeft;
    }
    if (code.membership != 0) {
        Memory{agent}.at<Membership>(code.membership).frame = kHasLeft;
    }
}

void carryMembership(const Code& former, const std::byte* from, const Code& later, std::byte* to, const Group* group) {
    if (group == nullptr) {
        if (hasLeftGroup(former, from)) {
            markAsLeft(later, to);
        }
        return;
    }
    meetGroup(later, to, *group);
    if (former.lastHeard != 0 && later.lastHeard != 0) {
        Memory{to}.at<TriggerSerial>(later.lastHeard) = valueAt<TriggerSerial>(from + former.lastHeard);
    }
    if (former.membership != 0 && later.membership != 0) {
        Memory{to}.at<Membership>(later.membership) = valueAt<Membership>(from + former.membership);
    }
}

} // namespace copse::detail
