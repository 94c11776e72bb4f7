#pragma once

// How each OnEvent comes to take each event once.
//
// An event key numbers its events from 0, and holds the latest in a ring. Each OnEvent remembers the number that it is
// to take next. A tree reads only its agent's own ring, into which the group's events are copied when a tick starts.

#include <copse/runtime/code.h>

namespace copse::detail {

using EventSerial = std::uint64_t;

/// A view of an event key's bytes.
class EventQueue {
public:
    struct Counts {
        EventSerial first = 0; ///< The oldest that it still holds.
        EventSerial come = 0;  ///< Those from here on wait for the next tick, or in a group for the next frame.
        EventSerial sent = 0;
        EventSerial heard = 0;   ///< How far the group's events have been copied: to this agent, or to any member.
        std::uint64_t frame = 0; ///< In a group: when the latest was sent.
        std::uint64_t early = 0; ///< In an agent: how many of the latest it has from `hearEventsEarly`.
    };

    static std::size_t sizeFor(const Type& type) { return sizeof(Counts) + (type.capacity() * strideFor(type)); }

    EventQueue(std::byte* address, const Type& type) : address_(address), type_(&type) {}

    [[nodiscard]] const Type& type() const { return *type_; }
    [[nodiscard]] Counts& counts() const { return *reinterpret_cast<Counts*>(address_); }
    /// When it came, on the agent's clock.
    [[nodiscard]] std::int64_t& momentOf(EventSerial event) const {
        return *reinterpret_cast<std::int64_t*>(entryOf(event));
    }
    [[nodiscard]] std::byte* valueOf(EventSerial event) const { return entryOf(event) + sizeof(std::int64_t); }

    /// Adds an event, and gives the place for its value, which is zero.
    [[nodiscard]] std::byte* add() const;
    /// For a group's: the same. What is sent in a member's tick waits for the next frame, so that all hear it on one.
    [[nodiscard]] std::byte* addInGroup(const GroupHeader& group) const;
    /// For a group's: the number of those that members may hear now.
    [[nodiscard]] EventSerial comeInGroup(const GroupHeader& group) const {
        return counts().frame == group.frame ? counts().come : counts().sent;
    }

    /// Adds the values from an event on.
    void appendValues(EventSerial from, std::vector<Value>& values) const;

private:
    static std::size_t strideFor(const Type& type) { return sizeof(std::int64_t) + inWholeWords(type.item().size()); }
    [[nodiscard]] std::byte* entryOf(EventSerial event) const {
        return address_ + sizeof(Counts) + (static_cast<std::size_t>(event % type_->capacity()) * strideFor(*type_));
    }

    std::byte* address_;
    const Type* type_;
};

inline EventQueue ownEvents(const Code& code, const Memory& memory, const Slot& slot) {
    return {memory.agent + slot.offset, code.keys[slot.key].type};
}

/// For a key that lies in a group.
inline EventQueue groupEvents(const Code& code, const Memory& memory, const Slot& slot) {
    return {memory.addressInGroup(slot), code.keys[slot.key].type};
}

/// Copies the group's events that have come into the agent's own ring. It does nothing for a key that is not in one.
void hearEvents(const Code& code, const Memory& memory, const Slot& slot);
/// The same for a save or a reload, which must not change what the agent goes on to miss.
void hearEventsEarly(const Code& code, const Memory& memory, const Slot& slot);
/// Call before a tick, once the clock has advanced.
void openEvents(const Code& code, const Memory& memory);

/// The oldest of the agent's own that some OnEvent has yet to take.
EventSerial firstWaiting(const Code& code, const Memory& memory, const Slot& slot);
/// With those of the group that it has yet to hear.
Compound waitingEvents(const Code& code, const Memory& memory, const Slot& slot);

} // namespace copse::detail
