#include "move_keys.h"

#include <copse/base/values.h>
#include <copse/runtime/carry_keys.h>
#include <copse/runtime/carry_value.h>
#include <copse/runtime/events.h>
#include <copse/runtime/key_values.h>
#include <copse/runtime/membership.h>

namespace copse::detail {
namespace {

bool isAtDefault(const Code& code, const Memory& memory, KeyPosition key) {
    const Slot& slot = code.keySlots[key];
    if (slot.kind == TypeKind::Event || slot.kind == TypeKind::Cooldown) {
        return valueOfKey(code, memory, slot) == zeroValue(code.keys[key].type);
    }
    return std::memcmp(memory.address(slot), &code.freshAgent[slot.offset], code.keys[key].type.size()) == 0;
}

void warnOfDropped(const Code& code, KeyPosition key, ProblemSink& sink) {
    if (code.keys[key].scope != Scope::Param) { // Which is filled again by each call.
        sink.warning({},
                     "the key " + quote(code.keyPath(key)) +
                         " is gone, so its value is dropped; if it was renamed, list the old name under \"formerly\"");
    }
}

/// An OnEvent that has been there before goes on where it was.
void moveEvents(const Correspondence& same, const Correspondence::KeyPair& pair, const Memory& from, std::byte* to,
                ProblemSink& sink) {
    hearEventsEarly(*same.from, from, same.from->keySlots[pair.from]); // For a key that leaves its group.
    carryEvents(*same.from, from, pair.from, *same.to, to, pair.to, sink);
    for (const Listener& listener : same.from->listeners) {
        const auto later = std::ranges::lower_bound(same.to->listeners, same.nodes[listener.node], {}, &Listener::node);
        if (listener.key == pair.from && later != same.to->listeners.end() &&
            later->node == same.nodes[listener.node] && later->key == pair.to) {
            Memory{to}.at<EventSerial>(later->state) = from.at<EventSerial>(listener.state);
        }
    }
}

void moveKey(const Correspondence& same, const Correspondence::KeyPair& pair, Memory from, std::byte* to,
             ProblemSink& sink) {
    const KeyInfo& key = same.from->keys[pair.from];
    const KeyInfo& later = same.to->keys[pair.to];
    const Slot& slot = same.to->keySlots[pair.to];
    if (later.scope == Scope::Group) {
        from.group = nullptr; // The group keeps its value, and the agent its own copy.
    }
    if (slot.kind == TypeKind::Event && key.type.kind() == TypeKind::Event) {
        moveEvents(same, pair, from, to, sink);
        return;
    }
    if (slot.kind == TypeKind::Cooldown && key.type.kind() == TypeKind::Cooldown) {
        carryPause(from, same.from->keySlots[pair.from], to, slot);
        return;
    }
    if (isAtDefault(*same.from, from, pair.from) && hasNewDefault(key, later)) {
        return;
    }
    const Value value = valueOfKey(*same.from, from, same.from->keySlots[pair.from]);
    const std::optional<Value> carried =
        key.type == later.type ? value : carryValue(value, key.type, later.type, same.to->keyPath(pair.to), sink);
    if (carried && slot.kind != TypeKind::Event) {
        setKey(*same.to, {to}, slot, *carried);
    }
}

} // namespace

bool hasNewDefault(const KeyInfo& key, const KeyInfo& later) {
    const TypeKind kind = key.type.kind();
    const bool staysSignal = kind == later.type.kind() && (kind == TypeKind::Event || kind == TypeKind::Trigger);
    return !staysSignal && kind != TypeKind::Cooldown &&
           nearestValue(key.defaultValue, key.type, later.type) != later.defaultValue;
}

void moveKeys(const Correspondence& same, const Memory& from, std::byte* to, Group* group, ProblemSink& sink) {
    carryMembership(*same.from, from.agent, *same.to, to, group);
    for (const Listener& listener : same.to->listeners) { // It may have another key than the node that it was.
        Memory{to}.at<EventSerial>(listener.state) = 0;
    }
    for (const Correspondence::KeyPair& pair : same.keys) {
        moveKey(same, pair, from, to, sink);
        const bool becomesShared = group != nullptr && same.to->keys[pair.to].scope == Scope::Group &&
                                   same.from->keys[pair.from].scope != Scope::Group;
        // An agent still takes the events that it has.
        if (becomesShared && same.to->keys[pair.to].type.kind() != TypeKind::Event &&
            !isAtDefault(*same.from, from, pair.from)) {
            sink.warning({}, "the key " + quote(same.to->keyPath(pair.to)) +
                                 " belongs to the group now, so the agent's own value no longer counts");
        }
    }
    for (const KeyPosition key : same.droppedKeys) {
        if (!isAtDefault(*same.from, from, key)) {
            warnOfDropped(*same.from, key, sink);
        }
    }
}

void warnOfLostDefaults(const Correspondence& same, const Memory& from, ProblemSink& sink) {
    const auto heldItsDefault = [&](KeyPosition key) {
        const KeyInfo& info = same.from->keys[key];
        const bool isTheAgents = info.scope == Scope::Agent || info.scope == Scope::Local;
        return isTheAgents && isAtDefault(*same.from, from, key);
    };
    for (const Correspondence::KeyPair& pair : same.keys) {
        if (heldItsDefault(pair.from) && hasNewDefault(same.from->keys[pair.from], same.to->keys[pair.to])) {
            sink.warning({}, "the key " + quote(same.to->keyPath(pair.to)) +
                                 " was saved at its default, so it takes the new default");
        }
    }
    for (const KeyPosition key : same.droppedKeys) {
        if (const KeyInfo& info = same.from->keys[key];
            heldItsDefault(key) && info.defaultValue != zeroValue(info.type)) {
            warnOfDropped(*same.from, key, sink);
        }
    }
}

} // namespace copse::detail
