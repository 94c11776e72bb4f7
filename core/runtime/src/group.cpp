#include <copse/group.h>

#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/runtime/group_access.h>

#include <algorithm>

namespace copse {

using namespace detail;

std::optional<Value> Group::get(std::string_view key) const {
    const Key* found = find(key);
    return found != nullptr ? std::optional(valueAt(block_.data() + found->offset, found->type)) : std::nullopt;
}

bool Group::set(std::string_view key, const Value& value) {
    const Key* found = find(key);
    const std::optional<Value> fitted = found != nullptr ? convertValue(value, found->type) : std::nullopt;
    if (fitted) {
        write(*found, *fitted);
    } else if (found != nullptr && refusedWrites_.isNew(key)) {
        RefusedWrites::logUnfit("a group", key, found->type);
    } else if (refusedWrites_.isNew(key)) {
        RefusedWrites::logUnknown("a group", key, namesOf(keys_));
    }
    return fitted.has_value();
}

void Group::write(const Key& key, const Value& value) {
    if (key.type.kind() == TypeKind::Trigger) {
        GroupAccess::setTrigger(*this, key.offset, value == Value(true));
    } else {
        copyValue(block_.data() + key.offset, cellOf(value).bytes.data(), sizeOf(key.type));
    }
}

void Group::clearTriggers() {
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
