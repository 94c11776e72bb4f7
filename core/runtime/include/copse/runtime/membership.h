#pragma once

// What an agent keeps of its group, besides the keys.
//
// Members' clocks differ, since they were spawned at different times, and nothing ticks a group. So a group's clock is
// moved on by whichever member ticks first in a frame. A member that moves it, or that has ticked in the present frame
// already, begins the next frame.

#include <copse/group.h>
#include <copse/runtime/code.h>

namespace copse::detail {

/// In an agent whose tree has an event or a cooldown of group scope: the group's header at its last tick.
struct Membership {
    std::int64_t clock = 0;
    std::uint64_t frame = 0;
};

/// The group is null, or is ignored unless it has added the program. Nothing may be written through this if either is
/// const.
Memory memoryOf(const Code& code, const std::byte* agent, const Group* group);

// Call these around each tick of a tree that has triggers, events or a membership.
void openTick(const Code& code, const Memory& memory, const Group* group);
void closeTick(const Code& code, const Memory& memory, Group* group);

/// For an agent that has just joined. In its first group it is to hear what no member has heard yet. After that it
/// hears only what comes later, since it may have been in this one a moment ago.
void meetGroup(const Code& code, std::byte* agent, const Group& group);
/// For an agent that leaves: it takes along the triggers and events that it has yet to hear.
void leaveGroup(const Code& code, std::byte* agent, const Group& group);
[[nodiscard]] bool hasLeftGroup(const Code& code, const std::byte* agent);
void markAsLeft(const Code& code, std::byte* agent);
/// For an agent that leaves: the others need not wait for the children of its Cooldowns.
void releaseCooldowns(const Code& code, const Memory& memory);
/// For an agent that moves to another tree. Call it before its events are carried over.
void carryMembership(const Code& former, const std::byte* from, const Code& later, std::byte* to, const Group* group);

} // namespace copse::detail
