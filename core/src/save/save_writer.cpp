#include <copse/save.h>

#include "runtime/group_access.h"
#include "save/agent_state.h"
#include "save/saved_tree.h"
#include "json/encoding.h"
#include "json/writer.h"

#include <algorithm>

namespace copse {
namespace {

Json objectOf(const std::map<std::string, Json>& entries) {
    Json::Object members;
    members.reserve(entries.size());
    for (const auto& [name, value] : entries) {
        members.push_back({name, value, {}});
    }
    return members;
}

} // namespace

void SaveWriter::add(const std::string& name, const AgentBase& agent, const std::optional<Pace>& pace) {
    const auto tree = std::ranges::find(trees_, agent.program()) - trees_.begin();
    if (tree == std::ssize(trees_)) {
        trees_.push_back(agent.program());
    }
    Json saved = detail::writeAgent(agent.program(), agent.bytes().data());
    saved.set("tree", tree);
    if (pace) {
        saved.set("pace", Json::object({{"every", pace->every},
                                        {"ticksToTurn", pace->ticksToTurn},
                                        {"owed", std::to_string(pace->owed.units())}}));
    }
    agents_.insert_or_assign(detail::repairUtf8(name), detail::inCanonicalOrder(saved, {"tree", "clock", "running"}));
}

void SaveWriter::add(const std::string& name, const Group& group) {
    Json saved = Json::object();
    for (const auto& key : detail::GroupAccess::keys(group)) {
        saved.set(
            key.name,
            Json::object({{"type", key.type.name()},
                          {"value", detail::writeKey(&detail::GroupAccess::bytes(group)[key.offset], key.type)}}));
    }
    groups_.insert_or_assign(detail::repairUtf8(name), detail::inCanonicalOrder(saved));
}

std::string SaveWriter::text() const {
    Json::Array trees;
    std::ranges::transform(trees_, std::back_inserter(trees),
                           [](const Program& tree) { return detail::inCanonicalOrder(detail::describeTree(tree)); });
    Json save = Json::object(
        {{"copseSave", kSaveVersion}, {"agents", objectOf(agents_)}, {"groups", objectOf(groups_)}, {"trees", trees}});
    save.set("checksum", detail::checksumOf(save));
    detail::JsonWriter out;
    out.value(save, 2);
    return out.finish();
}

std::string save(const AgentBase& agent) {
    SaveWriter out;
    out.add(kOnlyAgent, agent);
    return out.text();
}

} // namespace copse
