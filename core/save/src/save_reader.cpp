#include <copse/base/limits.h>
#include <copse/save.h>
#include <copse/save/agent_state.h>

#include "saved_group.h"
#include "saved_tree.h"
#include <copse/json/encoding.h>
#include <copse/json/parse.h>
#include <copse/runtime/events.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/program_access.h>

#include <copse/runtime/membership.h>
#include <copse/write/export.h>

#include <algorithm>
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

/// Of the running nodes of a revived tree, those whose game types are not what they were.
void findUnfitNodes(const Program& former, const Program& present, ReadAgent& agent, Place place, ProblemSink& sink) {
    for (const NodeIndex node : former.runningNodes(agent.bytes.data())) {
        const std::string about = "the node " + quote(former.nodePath(node)) + " was running, but the game's " +
                                  former.nodes()[node].type->name;
        if (isInert(former, node)) {
            sink.warning(place, about + " is gone, so its halt hook has not run");
        } else if (hasOtherSignature(former, node, present)) {
            sink.warning(place, about + " has other parameters or another kind, so it is halted");
            agent.unfit.push_back(node);
        }
    }
}

} // namespace

struct SaveReader::Content {
    /// How agents get from one of a save's trees to one of the game's.
    struct Migration {
        std::size_t savedTree = 0;
        Program present;
        AgentReader reader;
        ErasedReload reload;
    };

    std::string file;
    Json save;
    std::list<Migration> migrations{};
    std::vector<const Group*> restoredGroups{};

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
            return &migrations.emplace_back(
                Migration{index, present, AgentReader(present), ErasedReload(present, present)});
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

const std::string& SaveReader::file() const {
    return content_->file;
}

const Json* SaveReader::savedAgent(const std::string& name, Problems& problems) const {
    ProblemSink sink(problems, file());
    return findNamed(content_->save["agents"], name, "agent", sink);
}

Problems SaveReader::restoreErased(const std::string& name, AgentBase& agent, void* context) const {
    Problems problems;
    ProblemSink sink(problems, file());
    const Json* saved = savedAgent(name, problems);
    const Content::Migration* migration =
        saved != nullptr ? content_->migrationFor((*saved)["tree"], agent.program(), sink) : nullptr;
    std::optional<ReadAgent> read = migration != nullptr ? migration->reader.read(*saved, texts_, sink) : std::nullopt;
    if (!read) {
        return problems;
    }
    // What the old run does on being halted, such as letting go of a cooldown, has no place in a restored group.
    Group* const group = agent.group();
    const bool isGroupRestored = group != nullptr && std::ranges::count(content_->restoredGroups, group) > 0;
    Group discarded = isGroupRestored ? *group : Group();
    ProgramAccess::halt(agent.program(), agent.block(), context, {isGroupRestored ? &discarded : group});

    const Program& former = migration->reader.program();
    std::byte* const block = read->bytes.data();
    if ((*saved)["leftGroup"].flag()) {
        markAsLeft(ProgramAccess::code(former), block);
    }
    if (group != nullptr) {
        GroupAccess::addSaved(*group, former, agent.program());
        rejoinGroup(ProgramAccess::code(former), block, *group, *saved);
    }
    if (former == agent.program() && read->unfit.empty()) {
        std::ranges::copy(read->bytes, agent.block());
        return problems;
    }
    if (const std::string now = treesInExport(agent.program()).front().name; now != treeNameOf(name)) {
        sink.warning(saved->place(), "the agent was saved with the tree " + quote(treeNameOf(name)) +
                                         ", but is restored with " + quote(now));
    }
    if (former != agent.program()) {
        findUnfitNodes(former, agent.program(), *read, saved->place(), sink);
    }
    // The saved tree reads a key whose type has changed from a place of its own, where events have other numbers.
    const Code& code = ProgramAccess::code(agent.program());
    const Memory memory = memoryOf(code, agent.block(), saved->find("behindGroup") != nullptr ? group : nullptr);
    std::vector<std::pair<Slot, EventSerial>> heard;
    for (const Slot& slot : code.events) {
        if (memory.isInGroup(slot)) {
            heard.emplace_back(slot, groupEvents(code, memory, slot).comeInGroup(memory.groupHeader()));
        }
    }
    for (Problem& lost : migration->reload.applyErased(block, agent.block(), context, {group}, &read->unfit)) {
        sink.warning(saved->place(), std::move(lost.message));
    }
    for (const auto& [slot, come] : heard) {
        EventQueue::Counts& counts = ownEvents(code, memory, slot).counts();
        counts.heard = std::max(counts.heard, come);
    }
    return problems;
}

Problems SaveReader::restore(const std::string& name, Group& group) const {
    Problems problems;
    ProblemSink sink(problems, content_->file);
    const Json* saved = findNamed(content_->save["groups"], name, "group", sink);
    if (saved == nullptr) {
        return problems;
    }
    content_->restoredGroups.push_back(&group);
    readGroup(*saved, group, texts_, sink);
    return problems;
}

} // namespace copse
