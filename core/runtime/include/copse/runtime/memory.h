#pragma once

#include <copse/detail/cell.h>
#include <copse/random.h>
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

/// A value with the rest of the cell zero, which makes a vec2 a vec3 with no depth.
Cell cellOf(const Value& value);
Value valueAt(const std::byte* address, const Type& type);
std::uint8_t sizeOf(const Type& type);

/// memcpy for the five sizes that values have, with no library call.
inline void copyValue(void* to, const void* from, std::uint8_t size) {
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

    bool isSet = false; ///< What this tick sees; between ticks, what the next will.
    std::uint8_t flags = 0;
};

/// Where a key's value lives.
struct Slot {
    static constexpr std::uint32_t kNotShared = 0xffff'ffff;

    std::uint32_t offset = 0; ///< In the agent's block, which has room for group keys too in case it has no group.
    std::uint32_t groupKey = kNotShared;
    std::uint8_t size = 0;
    bool isTrigger = false;
};

/// The bytes that one tick works on.
struct Memory {
    std::byte* agent = nullptr;
    std::vector<std::byte>* group = nullptr; ///< It can grow during the tick, if a leaf gives it a new member.
    const std::uint32_t* groupOffsets = nullptr;

    template <class T>
    [[nodiscard]] T& at(std::uint32_t offset) const {
        return *reinterpret_cast<T*>(agent + offset);
    }

    [[nodiscard]] AgentHeader& header() const { return at<AgentHeader>(0); }

    [[nodiscard]] std::byte* address(const Slot& slot) const {
        const bool isInGroup = slot.groupKey != Slot::kNotShared && group != nullptr && !slot.isTrigger;
        return isInGroup ? group->data() + groupOffsets[slot.groupKey] : agent + slot.offset;
    }

    /// A write by the tree. A raised trigger waits for the next tick, so that every node sees it exactly once.
    void write(const Slot& slot, const void* value) const {
        if (!slot.isTrigger) {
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
