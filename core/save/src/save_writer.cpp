#include <copse/base/limits.h>
#include <copse/save.h>
#include <copse/save/agent_state.h>

#include "saved_group.h"
#include "saved_tree.h"
#include <copse/json/encoding.h>
#include <copse/json/writer.h>

#include <algorithm>
#include <map>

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

struct SaveWriter::Content {
    std::vector<Program> trees;
    std::map<std::string, Json> agents;
    std::map<std::string, Json> groups;
};

SaveWriter::SaveWriter() : content_(std::make_unique<Content>()) {}
SaveWriter::SaveWriter(SaveWriter&& other) noexcept = default;
SaveWriter& SaveWriter::operator=(SaveWriter&& other) noexcept = default;
SaveWriter::~SaveWriter() = default;

void SaveWriter::add(const std::string& name, const AgentBase& agent, const std::optional<Pace>& pace) {
    const auto tree = std::ranges::find(content_->trees, agent.program()) - content_->trees.begin();
    if (tree == std::ssize(content_->trees)) {
        content_->trees.push_back(agent.program());
    }
    Json saved = detail::writeAgent(agent.program(), agent.bytes(), agent.group());
    saved.set("tree", tree);
    if (pace) {
        saved.set("pace", Json::object({{"every", pace->every},
                                        {"ticksToTurn", pace->ticksToTurn},
                                        {"owed", std::to_string(pace->owed.units())}}));
    }
    content_->agents.insert_or_assign(detail::repairUtf8(name),
                                      detail::inCanonicalOrder(saved, {"tree", "clock", "running"}));
}

Json& SaveWriter::savedAgent(const std::string& name) {
    return content_->agents.at(detail::repairUtf8(name));
}

void SaveWriter::add(const std::string& name, const Group& group) {
    content_->groups.insert_or_assign(detail::repairUtf8(name), detail::inCanonicalOrder(detail::writeGroup(group)));
}

std::string SaveWriter::text() const {
    Json::Array trees;
    std::ranges::transform(content_->trees, std::back_inserter(trees),
                           [](const Program& tree) { return detail::inCanonicalOrder(detail::describeTree(tree)); });
    Json save = Json::object({{"copseSave", kSaveVersion},
                              {"agents", objectOf(content_->agents)},
                              {"groups", objectOf(content_->groups)},
                              {"trees", trees}});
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
