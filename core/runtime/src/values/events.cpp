#include <copse/runtime/events.h>

#include <algorithm>
#include <utility>

namespace copse::detail {

std::byte* EventQueue::add() const {
    Counts& all = counts();
    const EventSerial added = all.sent++;
    all.first += all.sent - all.first > type_->capacity() ? 1 : 0;
    std::memset(entryOf(added), 0, strideFor(*type_));
    return valueOf(added);
}

std::byte* EventQueue::addInGroup(const GroupHeader& group) const {
    Counts& all = counts();
    all.come = group.tickingCount > 0 ? comeInGroup(group) : all.sent + 1;
    all.frame = group.frame;
    return add();
}

void EventQueue::appendValues(EventSerial from, std::vector<Value>& values) const {
    for (EventSerial event = std::max(from, counts().first); event < counts().sent; ++event) {
        values.push_back(valueAt(valueOf(event), type_->item()));
    }
}

void hearEvents(const Code& code, const Memory& memory, const Slot& slot) {
    const EventQueue own = ownEvents(code, memory, slot);
    EventQueue::Counts& counts = own.counts();
    const std::uint64_t early = std::exchange(counts.early, 0);
    if (!memory.isInGroup(slot)) {
        return;
    }
    const EventQueue shared = groupEvents(code, memory, slot);
    // Had they not been heard early, these would still be the group's, where later ones push them out.
    const std::uint64_t capacity = own.type().capacity();
    if (const std::uint64_t room = capacity - std::min(shared.counts().sent - counts.heard, capacity); early > room) {
        counts.first = std::max(counts.first, counts.sent - std::min(room, counts.sent));
    }
    const EventSerial come = shared.comeInGroup(memory.groupHeader());
    if (const EventSerial first = std::min(shared.counts().first, come); counts.heard < first) {
        counts.sent +=
            first - counts.heard; // They keep their numbers, so that each OnEvent can tell that it missed them.
        counts.first = counts.sent;
        counts.heard = first;
    }
    for (; counts.heard < come; ++counts.heard) {
        std::memcpy(own.add(), shared.valueOf(counts.heard), own.type().item().size());
    }
    counts.heard = come;
}

void hearEventsEarly(const Code& code, const Memory& memory, const Slot& slot) {
    EventQueue::Counts& counts = ownEvents(code, memory, slot).counts();
    const EventQueue::Counts before = counts;
    hearEvents(code, memory, slot);
    counts.early = before.early + (counts.sent - before.sent);
}

void openEvents(const Code& code, const Memory& memory) {
    for (const Slot& slot : code.events) {
        hearEvents(code, memory, slot);
        const EventQueue own = ownEvents(code, memory, slot);
        EventQueue::Counts& counts = own.counts();
        if (memory.isInGroup(slot)) {
            groupEvents(code, memory, slot).counts().heard = counts.heard;
        }
        for (counts.come = std::max(counts.come, counts.first); counts.come < counts.sent; ++counts.come) {
            own.momentOf(counts.come) = memory.header().clock;
        }
    }
}

EventSerial firstWaiting(const Code& code, const Memory& memory, const Slot& slot) {
    const EventQueue::Counts& counts = ownEvents(code, memory, slot).counts();
    EventSerial first = counts.come;
    for (const Listener& listener : code.listeners) {
        first = listener.key == slot.key ? std::min(first, memory.at<EventSerial>(listener.state)) : first;
    }
    return std::max(first, counts.first);
}

Compound waitingEvents(const Code& code, const Memory& memory, const Slot& slot) {
    std::vector<Value> values;
    const EventQueue own = ownEvents(code, memory, slot);
    own.appendValues(firstWaiting(code, memory, slot), values);
    if (memory.isInGroup(slot)) {
        groupEvents(code, memory, slot).appendValues(own.counts().heard, values);
    }
    return Compound::of(std::move(values));
}

} // namespace copse::detail
