#include <copse/group.h>

#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/runtime/events.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/key_values.h>
#include <copse/runtime/tick_log.h>
#include <copse/runtime/type_checks.h>

#include <algorithm>

namespace copse {

using namespace detail;

void GroupWatch::noteGameWrite() const {
    if (log != nullptr) {
        log->noteGameWrite();
    }
}

std::optional<Value> Group::get(std::string_view key) const {
    const Key* found = find(key);
    if (found == nullptr) {
        return std::nullopt;
    }
    const std::byte* address = &block_[found->offset];
    if (found->type.kind() == TypeKind::Cooldown) {
        return secondsLeftOf(valueAt<SharedPause>(address), valueAt<GroupHeader>(block_.data()).clock);
    }
    if (found->type.kind() == TypeKind::Event) {
        const EventQueue events(const_cast<std::byte*>(address), found->type);
        std::vector<Value> unheard;
        events.appendValues(events.counts().heard, unheard);
        return Compound::of(std::move(unheard));
    }
    return valueAt(address, found->type);
}

const std::byte* Group::bytesOf(std::string_view key, const Type& type) const {
    const Key* found = find(key);
    const bool fits = found != nullptr && canHold(type, found->type) && hasRoomFor(&block_[found->offset], type);
    return fits ? &block_[found->offset] : nullptr;
}

bool Group::set(std::string_view key, const Value& value) {
    const Key* found = find(key);
    const std::optional<Value> fitted = found != nullptr ? convertValue(value, typeToSet(found->type)) : std::nullopt;
    if (fitted) {
        watch_.noteGameWrite();
        write(*found, *fitted);
    } else {
        logRefusal(key, found);
    }
    return fitted.has_value();
}

bool Group::setBytes(std::string_view key, const Type& type, const std::byte* value) {
    const Key* found = find(key);
    const bool fits =
        found != nullptr && canHold(type, typeToSet(found->type)) && fitsType(value, typeToSet(found->type));
    if (fits) {
        watch_.noteGameWrite();
        storeBytes(value, typeToSet(found->type), placeToSet(*found));
    } else {
        logRefusal(key, found);
    }
    return fits;
}

void Group::logRefusal(std::string_view name, const Key* key) {
    if (!refusedWrites_.isNew(name)) {
        return;
    }
    if (key != nullptr) {
        RefusedWrites::logUnfit("a group", name, typeToSet(key->type));
    } else {
        RefusedWrites::logUnknown("a group", name, namesOf(keys_));
    }
}

std::byte* Group::placeToSet(const Key& key) {
    std::byte* const address = &block_[key.offset];
    return key.type.kind() == TypeKind::Event
               ? EventQueue(address, key.type).addInGroup(valueAt<GroupHeader>(block_.data()))
               : address;
}

void Group::write(const Key& key, const Value& value) {
    const Memory bytes{block_.data()};
    if (key.type.kind() == TypeKind::Trigger) {
        GroupAccess::setTrigger(*this, key.offset, cellOf(value).as<bool>());
    } else if (key.type.kind() == TypeKind::Cooldown) {
        startPause(bytes.at<SharedPause>(key.offset), bytes.at<GroupHeader>(0).clock, cellOf(value).as<double>());
    } else {
        storeValue(value, typeToSet(key.type), placeToSet(key));
    }
}

void Group::clearTriggers() {
    watch_.noteGameWrite();
    for (const Key& key : keys_) {
        if (key.type.kind() == TypeKind::Trigger) {
            GroupTrigger& trigger = GroupAccess::triggerAt(*this, key.offset);
            const bool isRaised = trigger.frame.flags != 0;
            trigger.frame = {};
            if (isRaised) {
                GroupAccess::setTrigger(*this, key.offset, true);
            }
        }
    }
}

bool Group::hasTrigger() const {
    return std::ranges::any_of(keys_, [this](const Key& key) {
        return key.type.kind() == TypeKind::Trigger && block_[key.offset] != std::byte{0};
    });
}

const Group::Key* Group::find(std::string_view name) const {
    auto found = std::ranges::find(keys_, name, &Key::name);
    if (found == keys_.end()) {
        found = std::ranges::find_if(keys_, [name](const Key& key) { return isAmong(name, key.formerly); });
    }
    return found != keys_.end() ? &*found : nullptr;
}

const std::uint32_t* Group::offsetsFor(const Code& code) const {
    for (const Member& member : members_) {
        if (member.code == &code && !member.life.expired()) {
            return member.offsets.data();
        }
    }
    return nullptr;
}

} // namespace copse
