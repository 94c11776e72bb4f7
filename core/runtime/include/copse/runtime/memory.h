#pragma once

#include <copse/call.h>
#include <copse/detail/cell.h>
#include <copse/random.h>
#include <copse/runtime/value_bytes.h>
#include <copse/value.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace copse::detail {

/// The start of every agent's block. Cursors, node state and keys follow it.
struct AgentHeader {
    std::int64_t clock = 0;
    Random random;
};

/// The root's cursor comes next, where a tick can read it without looking anything up.
inline constexpr std::uint32_t kRootCursor = sizeof(AgentHeader);

/// Far enough from overflow that the longest wait can still be added: about two centuries.
inline constexpr std::int64_t kLastClock = std::int64_t{1} << 62U;

/// The start of a group's bytes, once it has any key. See membership.h.
struct GroupHeader {
    std::int64_t clock = 0;
    std::uint64_t frame = 0;
    std::uint64_t tickingCount = 0; ///< Of members that are in the middle of a tick.
};

/// What a `cooldown` key holds. Its moments are on the group's clock if it lies in a group.
struct SharedPause {
    std::int64_t until = 0;
    std::int64_t heldUntil = 0; ///< By a Cooldown whose child is running.

    [[nodiscard]] bool isReady(std::int64_t now) const { return now >= until && now >= heldUntil; }
};

/// The bytes that a key of this type takes in an agent.
std::size_t sizeOfKey(const Type& type);

/// memcpy for the five sizes that plain values have, with no library call.
inline void copyValue(void* to, const void* from, std::size_t size) {
    switch (size) {
    case sizeof(bool): std::memcpy(to, from, sizeof(bool)); break;
    case sizeof(std::int32_t): std::memcpy(to, from, sizeof(std::int32_t)); break;
    case sizeof(double): std::memcpy(to, from, sizeof(double)); break;
    case sizeof(Vec2): std::memcpy(to, from, sizeof(Vec2)); break;
    default: std::memcpy(to, from, sizeof(Vec3)); break;
    }
}

/// An agent's copy of a trigger. See triggers.h.
struct Trigger {
    static constexpr std::uint8_t kRaised = 1;  ///< For the next tick.
    static constexpr std::uint8_t kCleared = 2; ///< By the tree, on this tick.
    static constexpr std::uint8_t kInTick = 4;
    static constexpr std::uint8_t kTaken = 8; ///< For the next tick, from a group that it has left on this one.

    bool isSet = false; ///< What this tick sees; between ticks, what the next will.
    std::uint8_t flags = 0;
};

/// Where a key's value lives.
struct Slot {
    static constexpr std::uint32_t kNotShared = 0xffff'ffff;

    std::uint32_t offset = 0; ///< In the agent's block, which has room for group keys too in case it has no group.
    std::uint32_t groupKey = kNotShared;
    std::uint32_t key = 0; ///< Its position in the program.
    std::uint8_t size = 0; ///< Of a plain value.
    TypeKind kind = TypeKind::Bool;
    bool hasOwnCopy = false; ///< A tree reads the agent's copy even in a group: it is a trigger or an event key.

    [[nodiscard]] bool isTrigger() const { return kind == TypeKind::Trigger; }
};

/// The bytes that one tick works on.
struct Memory {
    std::byte* agent = nullptr;
    std::vector<std::byte>* group = nullptr; ///< It can grow during the tick, if a leaf gives it a new member.
    const std::uint32_t* groupOffsets = nullptr;
    Duration dt{};

    template <class T>
    [[nodiscard]] T& at(std::uint32_t offset) const {
        return *reinterpret_cast<T*>(agent + offset);
    }

    [[nodiscard]] AgentHeader& header() const { return at<AgentHeader>(0); }

    [[nodiscard]] GroupHeader& groupHeader() const { return *reinterpret_cast<GroupHeader*>(group->data()); }

    [[nodiscard]] bool isInGroup(const Slot& slot) const {
        return slot.groupKey != Slot::kNotShared && group != nullptr;
    }
    [[nodiscard]] std::byte* addressInGroup(const Slot& slot) const {
        return group->data() + groupOffsets[slot.groupKey];
    }
    [[nodiscard]] std::byte* address(const Slot& slot) const {
        return isInGroup(slot) && !slot.hasOwnCopy ? addressInGroup(slot) : agent + slot.offset;
    }

    [[nodiscard]] SharedPause& pauseAt(const Slot& slot) const {
        return *reinterpret_cast<SharedPause*>(address(slot));
    }
    /// The time that a cooldown key goes by.
    [[nodiscard]] std::int64_t clockFor(const Slot& slot) const {
        return isInGroup(slot) ? groupHeader().clock : header().clock;
    }

    /// A write of a plain value by the tree. A raised trigger waits for the next tick, so that every node sees it
    /// exactly once.
    void write(const Slot& slot, const void* value) const {
        if (!slot.isTrigger()) {
            copyValue(address(slot), value, slot.size);
            return;
        }
        auto& trigger = at<Trigger>(slot.offset);
        if (*static_cast<const bool*>(value)) {
            trigger.flags |= Trigger::kRaised;
        } else {
            trigger = {false, static_cast<std::uint8_t>((trigger.flags & Trigger::kInTick) | Trigger::kCleared)};
        }
    }
};

/// Hands out aligned places in a block.
class BlockLayout {
public:
    explicit BlockLayout(std::size_t used) : size_(used) {}

    std::uint32_t reserve(std::size_t bytes);
    std::uint32_t reserve(const Type& type);
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::size_t size_;
};

} // namespace copse::detail
