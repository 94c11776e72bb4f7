#include <copse/runtime/triggers.h>

#include <copse/runtime/group_access.h>

namespace copse::detail {
namespace {

/// Its offset in the group's bytes, if the group has it.
std::optional<std::uint32_t> offsetInGroup(const Code& code, const Slot& slot, const Group* group) {
    const bool isShared = group != nullptr && slot.groupKey != Slot::kNotShared;
    const std::uint32_t* offsets = isShared ? GroupAccess::offsets(*group, code) : nullptr;
    return offsets != nullptr ? std::optional(offsets[slot.groupKey]) : std::nullopt;
}

bool isUnheard(const Code& code, const std::byte* agent, const Slot& slot, const Group* group) {
    const std::optional<std::uint32_t> offset = offsetInGroup(code, slot, group);
    if (!offset) {
        return false;
    }
    const auto trigger = valueAt<GroupTrigger>(&GroupAccess::bytes(*group)[*offset]);
    const auto heard = valueAt<TriggerSerial>(agent + code.lastHeard);
    return heard == 0 ? trigger.frame.isSet : trigger.serial > heard;
}

} // namespace

void openTriggers(const Code& code, std::byte* agent, const Group* group) {
    if (group != nullptr) {
        hearGroup(code, agent, *group);
    }
    for (const Slot& slot : code.triggers) {
        Memory{agent}.at<Trigger>(slot.offset).flags |= Trigger::kInTick;
    }
}

void closeTriggers(const Code& code, std::byte* agent, Group* group, TriggerUse use) {
    for (const Slot& slot : code.triggers) {
        auto& own = Memory{agent}.at<Trigger>(slot.offset);
        const bool isRaised = (own.flags & Trigger::kRaised) != 0;
        const std::optional<std::uint32_t> offset = offsetInGroup(code, slot, group);
        if (offset && (own.flags & Trigger::kCleared) != 0) {
            GroupAccess::setTrigger(*group, *offset, false);
        }
        if (offset && isRaised) {
            GroupAccess::triggerAt(*group, *offset).frame.flags = Trigger::kRaised;
        }
        const bool isTaken = (own.flags & Trigger::kTaken) != 0;
        own = {(isRaised && !offset) || isTaken || (own.isSet && use == TriggerUse::Unseen)};
    }
}

void hearGroup(const Code& code, std::byte* agent, const Group& group) {
    if (code.lastHeard == 0) {
        return;
    }
    for (const Slot& slot : code.triggers) {
        if (isUnheard(code, agent, slot, &group)) {
            Memory{agent}.at<Trigger>(slot.offset).isSet = true;
        }
    }
    Memory{agent}.at<TriggerSerial>(code.lastHeard) = GroupAccess::lastSerial(group);
}

void takeTriggers(const Code& code, std::byte* agent, const Group& group) {
    for (const Slot& slot : code.triggers) {
        if (!isUnheard(code, agent, slot, &group)) {
            continue;
        }
        auto& own = Memory{agent}.at<Trigger>(slot.offset);
        if ((own.flags & Trigger::kInTick) != 0) {
            own.flags |= Trigger::kTaken;
        } else {
            own.isSet = true;
        }
    }
}

void meetTriggers(const Code& code, std::byte* agent, const Group& group, bool isFirstGroup) {
    if (code.lastHeard == 0) {
        return;
    }
    // One that is set in this frame is left for the next tick to find, so that it can still be cleared.
    TriggerSerial heard = GroupAccess::lastSerial(group);
    for (const Slot& slot : code.triggers) {
        if (const std::optional<std::uint32_t> offset = offsetInGroup(code, slot, &group)) {
            const auto trigger = valueAt<GroupTrigger>(&GroupAccess::bytes(group)[*offset]);
            heard = isFirstGroup && trigger.frame.isSet ? std::min(heard, trigger.serial - 1) : heard;
        }
    }
    Memory{agent}.at<TriggerSerial>(code.lastHeard) = heard;
}

bool hasUnheardTrigger(const Code& code, const std::byte* agent, const Group& group) {
    return std::ranges::any_of(code.triggers, [&](const Slot& slot) { return isUnheard(code, agent, slot, &group); });
}

bool getTrigger(const Code& code, const std::byte* agent, const Slot& slot, const Group* group) {
    return valueAt<Trigger>(agent + slot.offset).isSet || isUnheard(code, agent, slot, group);
}

void setTrigger(const Code& code, std::byte* agent, const Slot& slot, Group* group, bool isSet) {
    auto& own = Memory{agent}.at<Trigger>(slot.offset);
    if (!isSet) {
        own = {false, static_cast<std::uint8_t>(own.flags & Trigger::kInTick)};
    }
    if (const std::optional<std::uint32_t> offset = offsetInGroup(code, slot, group)) {
        GroupAccess::setTrigger(*group, *offset, isSet);
    } else if (isSet && (own.flags & Trigger::kInTick) != 0) {
        own.flags |= Trigger::kRaised;
    } else {
        own.isSet = isSet;
    }
}

} // namespace copse::detail
