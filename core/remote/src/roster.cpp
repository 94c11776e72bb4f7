#include "roster.h"

#include "messages.h"
#include "json/encoding.h"
#include "json/parse.h"

#include <copse/tools/analysis.h>
#include <copse/tools/export.h>
#include <copse/tools/program_parts.h>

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

void Roster::tellOfTrees() {
    if (std::exchange(treesToldAt_, inside_->changeCount) == inside_->changeCount) {
        return;
    }
    for (const detail::Lineage& each : inside_->lineages) {
        const std::uint32_t lineage = each.troop->lineage();
        const Program& program = each.troop->program();
        auto role = std::ranges::find(roles_, lineage, &Role::lineage);
        if (role == roles_.end()) {
            const std::string file = treesInExport(program).front().name;
            const auto isTaken = [this](const std::string& name) {
                return std::ranges::find(roles_, name, &Role::name) != roles_.end();
            };
            role = roles_.insert(role, {lineage, freeName(file.substr(0, file.find('.', 1)), 2, isTaken), program});
        } else if (std::exchange(role->program, program) == program) {
            continue;
        }
        Json tree = message("tree", {{"role", role->name}, {"version", role->version = ++lastVersion_}});
        if (expected_ && expected_->first == program) {
            tree.set("request", expected_->second);
        } else {
            tree.set("export", detail::parseOwn(exportProgram(program)));
            tree.set("nodes", detail::parseOwn(writeNodeFile(registryOf(program).nodeTypes())));
        }
        editor_->send(tree);
    }
}

bool Roster::tellOfAgents() {
    tellOfTrees();
    const bool isFirst = !agentsToldAt_;
    if (std::exchange(agentsToldAt_, inside_->changeCount) == inside_->changeCount) {
        return false;
    }
    Json::Array removed;
    std::erase_if(members_, [&](const auto& entry) {
        const Member& member = entry.second;
        if (pool_->contains(member.id)) {
            return false;
        }
        if (member.lineageTold != 0) {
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
        if (std::exchange(members_.at(id.serial).lineageTold, inside_->lineageOf(id)) != inside_->lineageOf(id)) {
            added.push_back(Json::object({{"agent", name}, {"role", roleOf(id)}}));
        }
    }
    if (isFirst || !removed.empty() || !added.empty()) {
        editor_->send(message("agents", {{"removed", std::move(removed)}, {"added", std::move(added)}}));
    }
    return true;
}

Json Roster::versionOf(const Program& program) const {
    const auto role = std::ranges::find(roles_, program, &Role::program);
    return role != roles_.end() ? Json(role->version) : Json();
}

const std::string& Roster::nameOf(AgentId id) {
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

AgentId Roster::find(const std::string& name) const {
    const auto found = byName_.find(name);
    return found != byName_.end() && pool_->contains(found->second) ? found->second : AgentId();
}

const std::string& Roster::roleOf(AgentId id) {
    static const std::string none = "agent";
    tellOfTrees();
    const auto role = std::ranges::find(roles_, inside_->lineageOf(id), &Role::lineage);
    return role != roles_.end() ? role->name : none;
}

} // namespace copse::remote
