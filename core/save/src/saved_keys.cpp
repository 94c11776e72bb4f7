#include <copse/save/saved_keys.h>

#include <copse/json/exact_value.h>
#include <copse/runtime/events.h>

#include <algorithm>

namespace copse::detail {
namespace {

std::optional<Value> readSaved(const Json& json, const Type& type, TextStore* texts) {
    const auto keep = [texts](std::string_view text) { return texts->name(text); };
    return readExact(json, type, texts != nullptr ? keep : MakeName());
}

std::optional<std::int64_t> readMoment(const Json& json) {
    const std::uint64_t moment = readWide(json).value_or(kLastMoment + 1);
    return moment <= kLastMoment ? std::optional(static_cast<std::int64_t>(moment)) : std::nullopt;
}

Json writePause(const SharedPause& pause, std::int64_t origin) {
    const auto write = [origin](std::int64_t moment) {
        return std::to_string(std::max<std::int64_t>(moment - origin, 0));
    };
    return Json::object({{"heldUntil", write(pause.heldUntil)}, {"until", write(pause.until)}});
}

bool readPause(const Json& json, std::int64_t origin, std::byte* address) {
    const std::optional<std::int64_t> until = readMoment(json["until"]);
    const std::optional<std::int64_t> heldUntil = readMoment(json["heldUntil"]);
    if (!until || !heldUntil) {
        return false;
    }
    const auto moved = [origin](std::int64_t moment) { return origin + std::min(moment, kLastMoment - origin); };
    Memory{address}.at<SharedPause>(0) = {moved(*until), moved(*heldUntil)};
    return true;
}

/// One with no moment has yet to come.
Json writeEvents(const EventQueue& events) {
    Json held = Json::array();
    for (EventSerial event = events.counts().first; event < events.counts().sent; ++event) {
        Json json = Json::object({{"value", writeKey(events.valueOf(event), events.type().item())}});
        if (event < events.counts().come) {
            json.set("came", std::to_string(events.momentOf(event)));
        }
        held.push(std::move(json));
    }
    Json saved = Json::object({{"events", std::move(held)}, {"first", std::to_string(events.counts().first)}});
    if (events.counts().early > 0) {
        saved.set("early", std::to_string(events.counts().early));
    }
    return saved;
}

bool readEvents(const Json& json, const EventQueue& events, TextStore* texts) {
    const std::optional<std::int64_t> first = readMoment(json["first"]);
    if (!first || json["events"].items().size() > events.type().capacity()) {
        return false;
    }
    EventQueue::Counts& counts = events.counts();
    counts.first = counts.come = counts.sent = static_cast<EventSerial>(*first);
    counts.early = static_cast<std::uint64_t>(readMoment(json["early"]).value_or(0));
    for (const Json& event : json["events"].items()) {
        if (!readKey(event["value"], events.type().item(), events.add(), texts)) {
            return false;
        }
        if (const std::optional<std::int64_t> came = readMoment(event["came"])) {
            events.momentOf(counts.sent - 1) = *came;
            counts.come = counts.sent;
        }
    }
    return true;
}

} // namespace

Json writeKey(const std::byte* address, const Type& type) {
    if (type.kind() == TypeKind::Event) {
        return writeEvents({const_cast<std::byte*>(address), type});
    }
    if (type.kind() == TypeKind::Cooldown) {
        return writePause(valueAt<SharedPause>(address), 0);
    }
    const Json value = writeExact(valueAt(address, type), type);
    return type.kind() == TypeKind::Trigger && (valueAt<Trigger>(address).flags & Trigger::kRaised) != 0
               ? Json::array({value, true})
               : value;
}

bool readKey(const Json& json, const Type& type, std::byte* address, TextStore* texts) {
    if (type.kind() == TypeKind::Event) {
        return readEvents(json, {address, type}, texts);
    }
    if (type.kind() == TypeKind::Cooldown) {
        return readPause(json, 0, address);
    }
    const bool isTrigger = type.kind() == TypeKind::Trigger;
    const bool isRaised = isTrigger && json.items().size() == 2 && json.items()[1].flag();
    const std::optional<Value> value = readSaved(isRaised ? json.items()[0] : json, type, texts);
    if (value) {
        storeValue(*value, type, address);
    }
    if (value && isTrigger) {
        address[1] = static_cast<std::byte>(isRaised);
    }
    return value.has_value();
}

Json writeGroupKey(const std::byte* address, const Type& type, const GroupHeader& group) {
    if (type.kind() == TypeKind::Event) {
        const EventQueue events(const_cast<std::byte*>(address), type);
        std::vector<Value> waiting;
        events.appendValues(events.counts().heard, waiting);
        return writeExact(Compound::of(std::move(waiting)), type);
    }
    return type.kind() == TypeKind::Cooldown ? writePause(valueAt<SharedPause>(address), group.clock)
                                             : writeKey(address, type);
}

bool readGroupKey(const Json& json, const Type& type, std::byte* address, const GroupHeader& group, TextStore* texts) {
    if (type.kind() != TypeKind::Event) {
        return type.kind() == TypeKind::Cooldown ? readPause(json, group.clock, address)
                                                 : readKey(json, type, address, texts);
    }
    const std::optional<Value> waiting = readSaved(json, type, texts);
    if (!waiting) {
        return false;
    }
    const EventQueue events(address, type);
    EventQueue::Counts& counts = events.counts();
    counts = {
        .first = counts.sent, .come = counts.sent, .sent = counts.sent, .heard = counts.sent, .frame = group.frame};
    for (const Value& value : partsOf(*waiting)) {
        storeValue(value, type.item(), events.add());
    }
    return true;
}

} // namespace copse::detail
