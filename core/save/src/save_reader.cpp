#include <copse/json/object_reader.h>
#include <copse/save.h>

#include "agent_state.h"
#include "saved_tree.h"
#include <copse/json/encoding.h>
#include <copse/json/exact_value.h>
#include <copse/json/parse.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/program_access.h>

#include <copse/write/export.h>

#include <algorithm>
#include <limits>
#include <list>

namespace copse {
namespace {

using namespace detail;

const Json* findNamed(const Json& entries, const std::string& name, std::string_view what, ProblemSink& sink) {
    const std::string key = repairUtf8(name);
    if (const Json* found = entries.find(key)) {
        return found;
    }
    sink.error(entries.place(), "the save has no " + std::string(what) + ' ' + quote(key));
    return nullptr;
}

std::optional<Pace> readPace(const Json* json, ProblemSink& sink) {
    if (json == nullptr) {
        return std::nullopt;
    }
    constexpr ObjectReader::Range kTicks{0, std::numeric_limits<std::uint16_t>::max()};
    ObjectReader fields(*json, "a pace", sink);
    const std::uint64_t owed = readWide((*json)["owed"]).value_or(kLastClock + 1);
    if (owed > kLastClock) {
        sink.error(json->place(), "\"owed\" is missing or out of range");
    }
    return Pace{static_cast<std::uint16_t>(fields.integer("every", 1, kTicks)),
                static_cast<std::uint16_t>(fields.integer("ticksToTurn", 1, kTicks)),
                Duration::ofUnits(static_cast<std::int64_t>(owed))};
}

} // namespace

struct SaveReader::Content {
    /// How agents get from one of a save's trees to one of the game's.
    struct Migration {
        std::size_t savedTree = 0;
        Program present;
        AgentReader reader;
        std::optional<ErasedReload> reload{}; ///< None if the trees are the same.
    };

    std::string file;
    Json save;
    std::list<Migration> migrations{};

    const Migration* migrationFor(const Json& tree, const Program& present, ProblemSink& sink) {
        const auto index = static_cast<std::size_t>(tree.integer());
        if (!tree.isInteger() || index >= save["trees"].items().size()) {
            sink.error(tree.place(), "the save does not hold the agent's tree");
            return nullptr;
        }
        for (const Migration& known : migrations) {
            if (known.savedTree == index && known.present == present) {
                return &known;
            }
        }
        const Json& described = save["trees"].items()[index];
        if (described == describeTree(present)) {
            return &migrations.emplace_back(Migration{index, present, AgentReader(present)});
        }
        const std::optional<Program> former = reviveTree(described, present, sink);
        return former ? &migrations.emplace_back(
                            Migration{index, present, AgentReader(*former), ErasedReload(*former, present)})
                      : nullptr;
    }
};

Result<SaveReader> SaveReader::read(std::string_view bytes, const std::string& file) {
    Result<SaveReader> result;
    ProblemSink sink(result.problems, file);
    std::optional<JsonFile> parsed = parseAnySize(bytes, sink);
    if (!parsed || sink.errorCount() > 0) {
        return result;
    }
    const Json& save = parsed->value;
    if (const Json& version = save["copseSave"]; version.number() > kSaveVersion) {
        sink.error(version.place(), "the save has version " + version.dump() + ", but this Copse reads up to version " +
                                        std::to_string(kSaveVersion));
    } else if (version.integer() < 1) {
        sink.error(save.place(), "this is not a Copse save: it has no \"copseSave\" version");
    } else if (save["checksum"].text() != checksumOf(save)) {
        sink.error(save["checksum"].place(), "the save is damaged: it does not match its checksum");
    } else {
        result.value = SaveReader(std::make_shared<Content>(Content{file, std::move(parsed->value)}));
    }
    return result;
}

std::vector<std::string> SaveReader::agentNames() const {
    std::vector<std::string> names;
    std::ranges::transform(content_->save["agents"].members(), std::back_inserter(names), &JsonMember::key);
    return names;
}

std::string SaveReader::treeNameOf(const std::string& agent) const {
    Problems absent;
    ProblemSink sink(absent, {});
    const Json* saved = findNamed(content_->save["agents"], agent, "agent", sink);
    const Json::Array& trees = content_->save["trees"].items();
    const std::size_t index = saved != nullptr ? static_cast<std::size_t>((*saved)["tree"].integer()) : trees.size();
    return index < trees.size() ? trees[index]["export"]["main"].text() : std::string();
}

Result<Pace> SaveReader::restoreErased(const std::string& name, AgentBase& agent, void* context) const {
    Result<Pace> result;
    ProblemSink sink(result.problems, content_->file);
    const Json* saved = findNamed(content_->save["agents"], name, "agent", sink);
    const Content::Migration* migration =
        saved != nullptr ? content_->migrationFor((*saved)["tree"], agent.program(), sink) : nullptr;
    if (migration == nullptr) {
        return result;
    }
    std::optional<std::vector<std::byte>> block = migration->reader.read(*saved, sink);
    const std::optional<Pace> pace = readPace(saved->find("pace"), sink);
    if (!block || sink.errorCount() > 0) {
        return result;
    }
    result.value = pace;
    if (!migration->reload) {
        std::ranges::copy(*block, agent.block());
        return result;
    }
    const Program& former = migration->reader.program();
    if (const std::string now = treesInExport(agent.program()).front().name; now != treeNameOf(name)) {
        sink.warning(saved->place(), "the agent was saved with the tree " + quote(treeNameOf(name)) +
                                         ", but is restored with " + quote(now));
    }
    for (const NodeIndex node : former.runningNodes(block->data())) {
        if (isInert(former, node)) {
            sink.warning(saved->place(), "the node " + quote(former.nodePath(node)) + " was running, but the game's " +
                                             former.nodes()[node].type->name +
                                             " is gone or has other parameters, so its halt hook has not run");
        }
    }
    Group* group = agent.group() != nullptr && agent.group()->add(former).empty() ? agent.group() : nullptr;
    migration->reload->applyErased(block->data(), agent.block(), context, {group});
    return result;
}

Problems SaveReader::restore(const std::string& name, Group& group) const {
    Problems problems;
    ProblemSink sink(problems, content_->file);
    const Json* saved = findNamed(content_->save["groups"], name, "group", sink);
    if (saved == nullptr) {
        return problems;
    }
    const auto& keys = GroupAccess::keys(group);
    for (const JsonMember& entry : saved->members()) {
        const auto key = std::ranges::find_if(keys, [&entry](const auto& each) { return each.name == entry.key; });
        if (key == keys.end() || key->type.name() != entry.value["type"].text() ||
            !readKey(entry.value["value"], key->type, &GroupAccess::bytes(group)[key->offset])) {
            sink.warning(entry.place, "the group key " + quote(entry.key) +
                                          " is left out: no member of the group has it, or its type has changed");
        }
    }
    return problems;
}

} // namespace copse
