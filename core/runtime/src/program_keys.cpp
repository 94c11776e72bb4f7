// The game's way to an agent's keys.

#include <copse/base/errors.h>
#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/program.h>
#include <copse/runtime/carry_value.h>
#include <copse/runtime/group_access.h>

#include <algorithm>

namespace copse {
namespace {

using namespace detail;

template <class Byte, class GroupOrConst>
Byte* addressOf(const Code& code, const Slot& slot, Byte* agent, GroupOrConst* group) {
    const bool shared = group != nullptr && slot.groupKey != Slot::kNotShared;
    const std::uint32_t* offsets = shared ? GroupAccess::offsets(*group, code) : nullptr;
    return offsets != nullptr ? GroupAccess::bytes(*group).data() + offsets[slot.groupKey] : agent + slot.offset;
}

/// The key that has this among its earlier names.
std::optional<KeyPosition> findRenamed(const Code& code, std::string_view name) {
    const auto found = std::ranges::find_if(
        code.keys, [name](const KeyInfo& key) { return key.caller == kNoNode && isAmong(name, key.formerly); });
    return found != code.keys.end() ? std::optional(static_cast<KeyPosition>(found - code.keys.begin())) : std::nullopt;
}

/// For a key of another tree. If it has been renamed since, a new key may have its old name.
std::optional<KeyPosition> findAgain(const Code& code, std::string_view path, bool wasReused) {
    const std::optional<KeyPosition> renamed = wasReused ? std::nullopt : findRenamed(code, path);
    return renamed ? renamed : code.findKey(path);
}

[[gnu::cold]] void logRefusal(const Code& code, std::string_view key, const Type* type) {
    if (!code.refusedWrites.isNew(key)) {
        return;
    }
    const std::string& tree = code.files.front().path;
    if (type != nullptr) {
        RefusedWrites::logUnfit(tree, key, *type);
    } else {
        RefusedWrites::logUnknown(tree, key, keysOf(code.keyByName));
    }
}

} // namespace

std::string Code::keyPath(KeyPosition key) const {
    const KeyInfo& info = keys[key];
    return info.caller == kNoNode ? info.name : pathOf(info.caller) + '/' + info.name;
}

std::optional<KeyPosition> Code::findKey(std::string_view path) const {
    if (const auto found = keyByName.find(path); found != keyByName.end()) {
        return found->second;
    }
    if (path.find('/') != std::string_view::npos) {
        for (KeyPosition key = 0; key < keys.size(); ++key) {
            if (path.ends_with(keys[key].name) && keyPath(key) == path) {
                return key;
            }
        }
    }
    return std::nullopt;
}

std::string Program::keyPath(KeyPosition key) const {
    return code_->keyPath(checkIndex(key, code_->keys.size(), "key"));
}

std::optional<KeyIndex> Program::findKey(std::string_view path) const {
    const std::optional<KeyPosition> position = code_->findKey(path);
    if (!position) {
        return std::nullopt;
    }
    KeyIndex key(*position);
    key.kind_ = code_->keys[*position].type.kind();
    key.tree_ = code_->serial;
    key.path_ = Name(path);
    key.isReused_ = findRenamed(*code_, path).value_or(*position) != *position;
    return key;
}

Value Program::get(const std::byte* agent, KeyPosition key, const Group* group) const {
    const Slot& slot = code_->keySlots[checkIndex(key, code_->keys.size(), "key")];
    if (slot.isTrigger) {
        return getTrigger(*code_, agent, slot, group);
    }
    return valueAt(addressOf(*code_, slot, agent, group), code_->keys[key].type);
}

Value Program::get(const std::byte* agent, const KeyIndex& key, const Group* group) const {
    if (key.tree_ == code_->serial || key.tree_ == 0) {
        return get(agent, key.position_, group);
    }
    const std::optional<KeyPosition> position = findAgain(*code_, key.path_.text(), key.isReused_);
    if (!position) {
        return zeroValue(key.kind_);
    }
    const Type& type = code_->keys[*position].type;
    const Value value = get(agent, *position, group);
    return type.kind() == key.kind_ ? value : nearestValue(value, type, key.kind_).value_or(zeroValue(key.kind_));
}

bool Program::set(std::byte* agent, KeyPosition key, const Value& value, Group* group) const {
    if (key >= code_->keys.size()) {
        logRefusal(*code_, "number " + std::to_string(key), nullptr);
        return false;
    }
    const Slot& slot = code_->keySlots[key];
    const std::optional<Value> fitted = convertValue(value, code_->keys[key].type);
    if (!fitted) {
        logRefusal(*code_, code_->keys[key].name, &code_->keys[key].type);
    } else if (slot.isTrigger) {
        setTrigger(*code_, agent, slot, group, value == Value(true));
    } else {
        copyValue(addressOf(*code_, slot, agent, group), cellOf(*fitted).bytes.data(), slot.size);
    }
    return fitted.has_value();
}

bool Program::set(std::byte* agent, const KeyIndex& key, const Value& value, Group* group) const {
    if (key.tree_ == code_->serial || key.tree_ == 0) {
        return set(agent, key.position_, value, group);
    }
    const std::optional<KeyPosition> position = findAgain(*code_, key.path_.text(), key.isReused_);
    if (!position) {
        logRefusal(*code_, key.path_.text(), nullptr);
    }
    return position && set(agent, *position, value, group);
}

bool Program::set(std::byte* agent, std::string_view key, const Value& value, Group* group) const {
    const std::optional<KeyPosition> position = code_->findKey(key);
    if (!position) {
        logRefusal(*code_, key, nullptr);
    }
    return position && set(agent, *position, value, group);
}

} // namespace copse
