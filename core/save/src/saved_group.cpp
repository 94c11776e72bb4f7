#include "saved_group.h"

#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/json/encoding.h>
#include <copse/json/exact_value.h>
#include <copse/runtime/carry_value.h>
#include <copse/runtime/events.h>
#include <copse/runtime/group_access.h>
#include <copse/save/saved_keys.h>

#include <algorithm>

namespace copse::detail {
namespace {

/// A saved record or list without the fields and items that its type cannot hold now.
Json partsThatFit(const Json& saved, const Type& type) {
    Json kept = saved;
    if (type.kind() == TypeKind::Record) {
        for (const JsonMember& field : saved.members()) {
            if (!readExact(Json::object({{field.key, field.value}}), type)) {
                kept.erase(field.key);
            }
        }
    } else if (type.capacity() > 0 && saved.is(Json::Kind::Array)) {
        kept = Json::array();
        for (const Json& item : saved.items()) {
            if (Json part = partsThatFit(item, type.item());
                kept.items().size() < type.capacity() && readExact(part, type.item())) {
                kept.push(std::move(part));
            }
        }
    }
    return kept;
}

/// A group key's saved value as a value of its present type.
bool restoreGroupKey(const JsonMember& saved, const Type& type, std::byte* address, const GroupHeader& group,
                     TextStore* texts, ProblemSink& sink) {
    const Json& json = saved.value["value"];
    const auto former = std::ranges::find(Type::builtins(), saved.value["type"].text(), &Type::name);
    if (former == Type::builtins().end() || *former == type) { // Enums go by the names of their values.
        if (readGroupKey(json, type, address, group, texts)) {
            return true;
        }
        const bool fits = readGroupKey(partsThatFit(json, type), type, address, group, texts);
        sink.warning(saved.place, "the group key " + quote(saved.key) +
                                      (fits ? " has lost some of its value" : " is left as it is") + ", since " +
                                      withArticle(type) + " cannot hold " + json.dump());
        return fits;
    }
    const std::optional<Value> value = readExact(json, *former);
    const std::optional<Value> carried = value ? carryValue(*value, *former, type, saved.key, sink) : std::nullopt;
    if (carried) {
        storeValue(*carried, type, address);
    }
    return carried.has_value();
}

/// A key that has been renamed since the save takes its value even from a new key that has its old name.
const auto* findSavedKey(const Group& group, const std::string& name, const Json& savedKeys) {
    const auto& keys = GroupAccess::keys(group);
    auto found = std::ranges::find_if(
        keys, [&](const auto& key) { return isAmong(name, key.formerly) && savedKeys.find(key.name) == nullptr; });
    if (found == keys.end()) {
        found = std::ranges::find_if(keys, [&name](const auto& key) { return key.name == name; });
    }
    return found != keys.end() ? &*found : nullptr;
}

/// The names of the group's trees whose default a key is at.
Json::Array treesWithValueAsDefault(const Group& group, const auto& key) {
    const std::optional<Value> value = group.get(key.name);
    Json::Array trees;
    for (const auto& [tree, declared] : GroupAccess::defaultsOf(group, key)) {
        if (Json name = repairUtf8(tree); declared == value && std::ranges::count(trees, name) == 0) {
            trees.push_back(std::move(name));
        }
    }
    return trees;
}

/// For a key that has been restored, and was saved at the default of these trees.
std::optional<Value> newDefaultFor(const Group& group, const auto& key, const Json::Array& trees) {
    const Json::Array unchanged = treesWithValueAsDefault(group, key);
    for (const auto& [tree, declared] : GroupAccess::defaultsOf(group, key)) {
        if (const Json name = repairUtf8(tree);
            std::ranges::count(trees, name) > 0 && std::ranges::count(unchanged, name) == 0) {
            return declared;
        }
    }
    return std::nullopt;
}

} // namespace

Json writeGroup(const Group& group) {
    Json saved = Json::object();
    for (const auto& key : GroupAccess::keys(group)) {
        const std::byte* address = &GroupAccess::bytes(group)[key.offset];
        const GroupHeader header = GroupAccess::header(group);
        Json entry = Json::object({{"type", key.type.name()}, {"value", writeGroupKey(address, key.type, header)}});
        if (Json::Array trees = treesWithValueAsDefault(group, key); !trees.empty()) {
            std::ranges::sort(trees, {}, &Json::text);
            entry.set("defaultOf", std::move(trees));
        }
        if (key.type.kind() == TypeKind::Event) {
            const EventQueue events(const_cast<std::byte*>(address), key.type);
            const EventSerial first = std::max(events.counts().heard, events.counts().first);
            if (const EventSerial come = events.comeInGroup(header); come > first) {
                entry.set("come", come - first);
            }
        }
        saved.set(key.name, std::move(entry));
    }
    return saved;
}

void readGroup(const Json& saved, Group& group, TextStore* texts, ProblemSink& sink) {
    if (!GroupAccess::keys(group)
             .empty()) { // So that there is an earlier frame, for members that did not tick in this one.
        ++Memory{GroupAccess::bytes(group).data()}.at<GroupHeader>(0).frame;
    }
    for (const JsonMember& entry : saved.members()) {
        const auto* key = findSavedKey(group, entry.key, saved);
        if (key == nullptr) {
            sink.warning(entry.place,
                         "the group key " + quote(entry.key) + " is left out: no member of the group has it");
            continue;
        }
        std::byte* const address = &GroupAccess::bytes(group)[key->offset];
        const bool isRead = restoreGroupKey(entry, key->type, address, GroupAccess::header(group), texts, sink);
        if (const std::optional<Value> tuned = newDefaultFor(group, *key, entry.value["defaultOf"].items())) {
            group.set(key->name, *tuned);
            sink.warning(entry.place, "the group key " + quote(key->name) +
                                          " was saved at its default, so it takes the new default");
        } else if (isRead && key->type.kind() == TypeKind::Event) {
            EventQueue::Counts& counts = EventQueue(address, key->type).counts();
            counts.come += std::min(static_cast<EventSerial>(entry.value["come"].integer()), counts.sent - counts.come);
        } else if (isRead && key->type.kind() == TypeKind::Trigger) {
            GroupTrigger& trigger = GroupAccess::triggerAt(group, key->offset);
            const Trigger frame = trigger.frame;
            GroupAccess::setTrigger(group, key->offset, frame.isSet); // Which gives it a serial.
            trigger.frame = frame;
        }
    }
}

} // namespace copse::detail
