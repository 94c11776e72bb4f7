#pragma once

#include <copse/runtime/triggers.h>

#include <copse/agent.h>

namespace copse::detail {

struct GroupAccess {
    /// Where a program's group keys lie, or null if the group has not added it.
    static const std::uint32_t* offsets(const Group& group, const Code& code) { return group.offsetsFor(code); }
    static std::vector<std::byte>& bytes(Group& group) { return group.block_; }
    static const std::vector<std::byte>& bytes(const Group& group) { return group.block_; }
    /// For a group that has any key.
    static GroupHeader header(const Group& group) { return valueAt<GroupHeader>(group.block_.data()); }
    static const auto& keys(const Group& group) { return group.keys_; }

    /// Null if there is none of that name, now or earlier.
    static const auto* findKey(const Group& group, std::string_view name) { return group.find(name); }
    static bool setBytes(Group& group, std::string_view key, const Type& type, const std::byte* value) {
        return group.setBytes(key, type, value);
    }
    static bool hasCurrent(const Group& group, const Program& tree) { return group.hasCurrent(tree); }
    static auto defaultsOf(const Group& group, const auto& key) { return group.defaultsOf(key); }
    static void addSaved(Group& group, const Program& saved, const Program& present) { group.addSaved(saved, present); }

    static TriggerSerial lastSerial(const Group& group) { return group.lastSerial_; }
    static std::byte* bytesOfLastSerial(Group& group) { return reinterpret_cast<std::byte*>(&group.lastSerial_); }
    static GroupWatch& watch(Group& group) { return group.watch_; }
    /// It expires when the group is destroyed.
    static std::weak_ptr<const void> lifeOf(Group& group) {
        if (!group.watch_.life) {
            group.watch_.life = std::make_shared<bool>();
        }
        return group.watch_.life;
    }
    static GroupTrigger& triggerAt(Group& group, std::uint32_t offset) {
        return Memory{group.block_.data()}.at<GroupTrigger>(offset);
    }
    static void setTrigger(Group& group, std::uint32_t offset, bool isSet) {
        GroupTrigger& trigger = triggerAt(group, offset);
        trigger.frame = {isSet, isSet ? trigger.frame.flags : std::uint8_t{0}};
        trigger.serial = isSet ? ++group.lastSerial_ : 0;
    }
};

} // namespace copse::detail
