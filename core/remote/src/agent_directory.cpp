#include "agent_directory.h"

#include "messages.h"
#include <copse/json/encoding.h>
#include <copse/write/write_declarations.h>

#include <copse/runtime/program_parts.h>
#include <copse/write/export.h>

#include <algorithm>
#include <utility>

namespace copse::remote {
namespace {

template <class IsTaken>
std::string freeName(const std::string& wanted, std::uint32_t firstNumber, const IsTaken& isTaken) {
    std::string name = wanted;
    for (std::uint32_t number = firstNumber; isTaken(name); ++number) {
        name = wanted + '#' + std::to_string(number);
    }
    return name;
}

} // namespace

void AgentDirectory::tellOfTrees() {
    if (treesToldAt_ == inside_->changeCount) {
        return;
    }
    treesToldAt_ = inside_->changeCount;
    for (const detail::TreeVersions& each : inside_->trees) {
        const std::uint32_t treeId = each.arena->treeId();
        const Program& program = each.arena->program();
        auto role = std::ranges::find(roles_, treeId, &Role::treeId);
        if (role == roles_.end()) {
            const std::string file = treesInExport(program).front().name;
            const auto isTaken = [this](const std::string& name) {
                return std::ranges::find(roles_, name, &Role::name) != roles_.end();
            };
            role = roles_.insert(role, {treeId, freeName(file.substr(0, file.find('.', 1)), 2, isTaken), program});
        } else if (role->program == program) {
            continue;
        }
        role->program = program;
        role->version = ++lastVersion_;
        Json tree = message("tree", {{"role", role->name}, {"version", role->version}});
        if (expected_ && expected_->first == program) {
            tree.set("request", expected_->second);
        } else {
            tree.set("export", exportJson(program));
            tree.set("nodes", nodeFileJson(registryOf(program).nodeTypes()));
        }
        editor_->send(tree);
    }
}

bool AgentDirectory::tellOfAgents() {
    tellOfTrees();
    const bool isFirst = !agentsToldAt_;
    if (agentsToldAt_ == inside_->changeCount) {
        return false;
    }
    agentsToldAt_ = inside_->changeCount;
    Json::Array removed;
    std::erase_if(members_, [&](const auto& entry) {
        const Member& member = entry.second;
        if (pool_->contains(member.id)) {
            return false;
        }
        if (member.treeIdTold != 0) {
            removed.emplace_back(member.name);
        }
        if (!find(member.name)) {
            byName_.erase(member.name);
        }
        return true;
    });
    Json::Array added;
    for (const AgentId id : pool_->ids()) {
        const std::string& name = nameOf(id);
        if (members_.at(id.serial).treeIdTold != inside_->treeIdOf(id)) {
            members_.at(id.serial).treeIdTold = inside_->treeIdOf(id);
            added.push_back(Json::object({{"agent", name}, {"role", roleOf(id)}}));
        }
    }
    if (isFirst || !removed.empty() || !added.empty()) {
        editor_->send(message("agents", {{"removed", std::move(removed)}, {"added", std::move(added)}}));
    }
    return true;
}

Json AgentDirectory::versionOf(const Program& program) const {
    const auto role = std::ranges::find(roles_, program, &Role::program);
    return role != roles_.end() ? Json(role->version) : Json();
}

const std::string& AgentDirectory::nameOf(AgentId id) {
    const auto [entry, isNew] = members_.try_emplace(id.serial);
    if (isNew) {
        entry->second.id = id;
        const std::string given = detail::repairUtf8(pool_->nameOf(id));
        entry->second.name = freeName(given.empty() ? roleOf(id) + '-' + std::to_string(id.serial) : given, id.serial,
                                      [this](const std::string& name) { return static_cast<bool>(find(name)); });
        byName_.insert_or_assign(entry->second.name, id);
    }
    return entry->second.name;
}

AgentId AgentDirectory::find(const std::string& name) const {
    const auto found = byName_.find(name);
    return found != byName_.end() && pool_->contains(found->second) ? found->second : AgentId();
}

const std::string& AgentDirectory::roleOf(AgentId id) {
    static const std::string none = "agent";
    tellOfTrees();
    const auto role = std::ranges::find(roles_, inside_->treeIdOf(id), &Role::treeId);
    return role != roles_.end() ? role->name : none;
}

} // namespace copse::remote
