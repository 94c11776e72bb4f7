#pragma once

// How each agent comes to see a raised trigger on exactly one tick.
//
// A tree reads only its agent's own copy. What is raised during that agent's tick waits in the copy for the next one.
// A group numbers each raising of its triggers, and a member remembers the last number that it has heard. So a member
// takes up all newer ones at the start of its next tick, whenever that is.

#include <copse/agent.h>
#include <copse/runtime/code.h>

namespace copse::detail {

/// Counts the raisings in one group from 1. In an agent, 0 means that it has not met its group yet.
using TriggerSerial = std::uint64_t;

/// A group's copy of a trigger.
struct GroupTrigger {
    Trigger frame;            ///< As Group::get sees it. What members' trees raise waits here for Group::clearTriggers.
    TriggerSerial serial = 0; ///< Of its latest raising, unless it has been cleared since.
};

enum class TriggerUse : std::uint8_t { Seen, Unseen };

// A group is null, or has added the program.

/// Call before a tick.
void openTriggers(const Code& code, std::byte* agent, const Group* group);
/// Call after a tick, and after hooks that ran outside one.
void closeTriggers(const Code& code, std::byte* agent, Group* group, TriggerUse use);

/// Sets the agent's copies of the group's triggers that it has not heard.
void hearGroup(const Code& code, std::byte* agent, const Group& group);
/// For an agent that leaves: it takes along what was raised while it was a member.
void takeTriggers(const Code& code, std::byte* agent, const Group& group);
/// For an agent that has just joined. Only in its first group does it hear what is set now.
void meetTriggers(const Code& code, std::byte* agent, const Group& group, bool isFirstGroup);
[[nodiscard]] bool hasUnheardTrigger(const Code& code, const std::byte* agent, const Group& group);

// The game's reads and writes.
[[nodiscard]] bool getTrigger(const Code& code, const std::byte* agent, const Slot& slot, const Group* group);
void setTrigger(const Code& code, std::byte* agent, const Slot& slot, Group* group, bool isSet);

} // namespace copse::detail
