#include "messages.h"

#include <copse/base/messages.h>
#include <copse/json/exact_value.h>

#include <algorithm>
#include <utility>

namespace copse::remote {
namespace {

using DetailKind = TraceDetail::Kind;

constexpr std::array<std::string_view, 5> kEventNames{"failure", "success", "running", "start", "halt"};
constexpr std::array<std::string_view, 8> kDetailNames{"read",   "wrote", "weight", "error",
                                                       "forced", "log",   "reason", "missed"};
constexpr std::size_t kLargestCount = std::size_t{1} << 53U;

template <class Items, class Write>
Json writeEach(const Items& items, const Write& write) {
    Json::Array list;
    list.reserve(items.size());
    std::ranges::transform(items, std::back_inserter(list), write);
    return list;
}

template <class Read>
auto readEach(const Json& list, const Read& read) {
    std::vector<decltype(read(list))> items;
    items.reserve(list.items().size());
    std::ranges::transform(list.items(), std::back_inserter(items), read);
    return items;
}

Json writeNode(NodeIndex node) {
    return node == kNoNode ? Json() : Json(node);
}

NodeIndex readNode(const Json& json, const Program& program) {
    return static_cast<NodeIndex>(readIndex(json, program.nodes().size()));
}

NodeIndex readNodeOrNone(const Json& json, const Program& program) {
    return json.is(Json::Kind::Null) ? kNoNode : readNode(json, program);
}

std::vector<NodeIndex> readNodes(const Json& list, const Program& program) {
    return readEach(list, [&program](const Json& node) { return readNode(node, program); });
}

Value readValue(const Json& json, const Type& type, const detail::MakeName& makeName = {}) {
    const std::optional<Value> value = detail::readExact(json, type, makeName);
    if (!value) {
        throw BadMessage("a value has the wrong type");
    }
    return *value;
}

Json writeValues(const std::vector<Value>& values, const Program& program) {
    const KeyInfo* key = program.keys().data();
    return writeEach(values, [&key](const Value& value) { return detail::writeExact(value, key++->type); });
}

std::vector<Value> readValues(const Json& list, const Program& program, const detail::MakeName& makeName) {
    if (list.items().size() != program.keys().size()) {
        throw BadMessage("a blackboard has the wrong number of values");
    }
    const KeyInfo* key = program.keys().data();
    return readEach(list, [&](const Json& value) { return readValue(value, key++->type, makeName); });
}

const Json& itemOf(const Json& list, std::size_t index) {
    static const Json none;
    return index < list.items().size() ? list.items()[index] : none;
}

Json writeDetail(const debug::Detail& detail, const Program& program) {
    Json json = Json::object({{"kind", kDetailNames.at(static_cast<std::size_t>(detail.kind))},
                              {"node", detail.node},
                              {"after", detail.eventsBefore}});
    if (detail.kind == DetailKind::Read || detail.kind == DetailKind::Wrote) {
        json.set("key", detail.key);
        json.set("value", detail::writeExact(detail.value, program.keys()[detail.key].type));
    } else if (detail.kind == DetailKind::Weight) {
        json.set("value", detail::writeExact(detail.value, TypeKind::Float));
    } else if (detail.kind == DetailKind::Missed) {
        json.set("key", detail.key);
        json.set("value", detail::writeExact(detail.value, TypeKind::Int));
    } else if (detail.kind != DetailKind::Forced) {
        json.set("message", detail.message);
    }
    return json;
}

debug::Detail readDetail(const Json& json, const Program& program, std::size_t eventCount,
                         const detail::MakeName& makeName) {
    debug::Detail detail;
    detail.kind = static_cast<DetailKind>(readName(json["kind"], kDetailNames));
    detail.node = readNode(json["node"], program);
    detail.eventsBefore = readIndex(json["after"], eventCount + 1);
    detail.message = json["message"].text();
    if (detail.kind == DetailKind::Read || detail.kind == DetailKind::Wrote) {
        detail.key = static_cast<KeyPosition>(readIndex(json["key"], program.keys().size()));
        detail.value = readValue(json["value"], program.keys()[detail.key].type, makeName);
    } else if (detail.kind == DetailKind::Weight) {
        detail.value = readValue(json["value"], TypeKind::Float);
    } else if (detail.kind == DetailKind::Missed) {
        detail.key = static_cast<KeyPosition>(readIndex(json["key"], program.keys().size()));
        detail.value = readValue(json["value"], TypeKind::Int);
    }
    return detail;
}

/// The node itself, if its result was forced, or one above it.
bool canHalt(NodeIndex decider, NodeIndex node, const Program& program) {
    while (node != decider && node != kNoNode) {
        node = program.nodes()[node].parent;
    }
    return node == decider;
}

} // namespace

Json message(std::string_view type, std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json json = Json::object({{"type", type}});
    for (const auto& [name, value] : members) {
        json.set(name, value);
    }
    return json;
}

std::int64_t readIndex(const Json& json, std::size_t end) {
    if (!json.isInteger() || json.integer() < 0 || std::cmp_greater_equal(json.integer(), end)) {
        throw BadMessage("a number is missing or out of range");
    }
    return json.integer();
}

debug::Tick readTick(const Json& json) {
    return readIndex(json, std::size_t{1} << 40U);
}

const std::string& readText(const Json& json) {
    if (!json.is(Json::Kind::String)) {
        throw BadMessage("a name is missing");
    }
    return json.text();
}

std::size_t readName(const Json& json, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, json.text());
    if (found == names.end()) {
        throw BadMessage("the word " + quote(json.text()) + " is unknown");
    }
    return found - names.begin();
}

Json writeTrace(const debug::TickTrace& trace, const Program& program) {
    const auto writeEvent = [](const TraceEvent& event) {
        Json json = Json::array({kEventNames.at(static_cast<std::size_t>(event.kind)), event.node});
        if (event.haltedBy != kNoNode) {
            json.push(event.haltedBy);
        }
        return json;
    };
    Json json = Json::object({{"tick", trace.tick}, {"followsEdit", trace.followsEdit}});
    json.set("running", writeEach(trace.runningBefore, writeNode));
    json.set("values", writeValues(trace.valuesBefore, program));
    json.set("events", writeEach(trace.events, writeEvent));
    json.set("details",
             writeEach(trace.details, [&](const debug::Detail& each) { return writeDetail(each, program); }));
    return json;
}

debug::TickTrace readTrace(const Json& json, const Program& program, const detail::MakeName& makeName) {
    debug::TickTrace trace;
    trace.tick = readTick(json["tick"]);
    trace.followsEdit = json["followsEdit"].flag();
    trace.runningBefore = readNodes(json["running"], program);
    trace.valuesBefore = readValues(json["values"], program, makeName);
    trace.pattern = {program, std::vector<debug::NodeEvents>(program.nodes().size())};
    trace.events = readEach(json["events"], [&](const Json& item) {
        const TraceEvent event{static_cast<TraceEvent::Kind>(readName(itemOf(item, 0), kEventNames)),
                               readNode(itemOf(item, 1), program), readNodeOrNone(itemOf(item, 2), program)};
        if (!canHalt(event.haltedBy, event.node, program)) {
            throw BadMessage("a node is halted by one that is not above it");
        }
        trace.pattern.nodes[event.node].add(event.kind);
        return event;
    });
    trace.details = readEach(json["details"], [&](const Json& detail) {
        return readDetail(detail, program, trace.events.size(), makeName);
    });
    return trace;
}

Json writeState(const AgentBase& agent, std::span<const ForcedResult> forced) {
    std::vector<Value> values(agent.program().keys().size());
    for (KeyPosition key = 0; key < values.size(); ++key) {
        values[key] = agent.get(key);
    }
    const auto writeForced = [](const ForcedResult& each) {
        return Json::array({kEventNames.at(each.succeeds ? 1 : 0), each.node});
    };
    const auto writeTimer = [](const debug::Timer& timer) { return Json::array({timer.node, timer.secondsLeft}); };
    const std::vector<NodeIndex> running = agent.runningNodes();
    return Json::object({{"running", writeEach(running, writeNode)},
                         {"timers", writeEach(debug::timersOf(agent, running), writeTimer)},
                         {"values", writeValues(values, agent.program())},
                         {"forced", writeEach(forced, writeForced)}});
}

debug::Target::State readState(const Json& json, const Program& program, const detail::MakeName& makeName) {
    const auto readForced = [&program](const Json& item) {
        return ForcedResult{readNode(itemOf(item, 1), program),
                            readName(itemOf(item, 0), std::span(kEventNames).first(2)) == 1};
    };
    const auto readTimer = [&program](const Json& item) {
        return debug::Timer{readNode(itemOf(item, 0), program), itemOf(item, 1).number()};
    };
    return {program, readNodes(json["running"], program), readValues(json["values"], program, makeName),
            readEach(json["forced"], readForced), readEach(json["timers"], readTimer)};
}

void writeReport(const debug::Crowd::Report& report, Json& into) {
    into.set("doing", writeEach(report.doing, writeNode));
    if (const std::optional<debug::Dither>& dither = report.dither) {
        into.set("dither", Json::array({dither->halted, writeNode(dither->instead), dither->decider}));
    }
}

debug::Crowd::Report readReport(const Json& json, const Program& program) {
    debug::Crowd::Report report{&program, readNodes(json["doing"], program)};
    if (const Json* dither = json.find("dither")) {
        report.dither = {readNode(itemOf(*dither, 0), program), readNodeOrNone(itemOf(*dither, 1), program),
                         readNode(itemOf(*dither, 2), program)};
    }
    return report;
}

Json writeTallies(const debug::Crowd::TreeStats& stats) {
    return writeEach(stats.tallies, [&stats](const NodeTally& tally) {
        Json::Array counts(tally.events.begin(), tally.events.end());
        counts.emplace_back(stats.times[&tally - stats.tallies.data()].count());
        return Json(std::move(counts));
    });
}

debug::Crowd::TreeStats readTallies(const Json& json, const Program& program) {
    if (json.items().size() != program.nodes().size()) {
        throw BadMessage("a \"survey\" message has the wrong number of nodes");
    }
    debug::Crowd::TreeStats stats{program, {}, {}};
    for (const Json& counts : json.items()) {
        NodeTally& tally = stats.tallies.emplace_back();
        for (std::size_t kind = 0; kind < tally.events.size(); ++kind) {
            tally.events.at(kind) = readIndex(itemOf(counts, kind), kLargestCount);
        }
        stats.times.emplace_back(readIndex(itemOf(counts, tally.events.size()), kLargestCount));
    }
    return stats;
}

} // namespace copse::remote
