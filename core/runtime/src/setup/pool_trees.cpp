// Moving a pool's agents to other trees.

#include <copse/base/errors.h>
#include <copse/runtime/carry_keys.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/membership.h>
#include <copse/runtime/pool_state.h>
#include <copse/runtime/program_access.h>

#include <set>

namespace copse::detail {
namespace {

constexpr std::size_t kMostWarnings = 1000;

/// Gives a fresh agent of one tree the clock, the generator and the `agent` keys of a halted agent of another, and the
/// events that it has heard from its group.
void carryOver(const Program& from, std::byte* fromAgent, const Program& to, std::byte* toAgent, const Group* group) {
    const Code& former = ProgramAccess::code(from);
    const Code& later = ProgramAccess::code(to);
    to.initAgent(toAgent, 0);
    std::copy_n(fromAgent, sizeof(AgentHeader), toAgent);
    carryMembership(former, fromAgent, later, toAgent, group);
    Problems none; // Nothing is lost between equal types.
    ProblemSink sink(none, {});
    for (const Slot& slot : later.keySlots) {
        const KeyInfo& info = later.keys[slot.key];
        const bool isCarried =
            info.scope == Scope::Agent || (info.scope == Scope::Group && slot.kind == TypeKind::Event);
        const std::optional<KeyPosition> key = isCarried ? former.findKey(info.name) : std::nullopt;
        if (!key || former.keys[*key].scope != info.scope || former.keys[*key].type != info.type) {
            continue;
        }
        if (slot.kind == TypeKind::Event) {
            carryEvents(former, {fromAgent}, *key, later, toAgent, slot.key, sink);
        } else {
            std::copy_n(fromAgent + former.keySlots[*key].offset, sizeOfKey(info.type), toAgent + slot.offset);
        }
    }
}

} // namespace

Problems PoolState::move(std::uint32_t slot, BlockArena& arena, const ErasedReload* reload) {
    Problems warnings;
    if (Group* group = agents[slot].group) {
        warnings = reload != nullptr ? group->replace(agents[slot].arena->program(), arena.program())
                                     : group->add(arena.program());
    }
    std::byte* const block = arena.take();
    if (reload != nullptr) {
        runHooks(slot, {Occasion::Kind::Reload}, [&](const AgentSlot& agent, TickOptions options) {
            std::ranges::move(reload->applyErased(agent.block, block, agent.context, options),
                              std::back_inserter(warnings));
        });
    } else {
        halt(slot);
        carryOver(agents[slot].arena->program(), agents[slot].block, arena.program(), block, agents[slot].group);
    }
    AgentSlot& agent = agents[slot];
    agent.arena->release(agent.block);
    agent.arena = &arena;
    agent.block = block;
    if (agent.group != nullptr) { // A halt hook may have made it join.
        static_cast<void>(agent.group->add(arena.program()));
    }
    ++changeCount;
    return warnings;
}

void PoolState::noteGroupsLeftWith(const Program& former) {
    catchUp_ = &PoolState::catchUp;
    std::erase_if(groups, [](const auto& entry) { return entry.second.life.expired(); });
    for (auto& [group, known] : groups) {
        std::erase(known.missed, former);
        known.missed.push_back(former);
        std::erase_if(known.missed, [group](const Program& tree) { return !GroupAccess::hasCurrent(*group, tree); });
    }
}

void PoolState::catchUp(Group& group, const Program& latest) {
    const auto versions = std::ranges::find_if(trees, [&](const TreeVersions& each) { return each.includes(latest); });
    if (versions == trees.end()) {
        return;
    }
    for (const std::weak_ptr<const Code>& version : versions->formerVersions) {
        const std::shared_ptr<const Code> former = version.lock();
        if (!former || !GroupAccess::hasCurrent(group, Program(former)) || GroupAccess::hasCurrent(group, latest)) {
            continue;
        }
        for (const Problem& problem : group.replace(Program(former), latest)) {
            if (problem.severity == Severity::Warning) { // After an error, the join fails and says why.
                logLine(problem.text());
            }
        }
    }
}

void PoolState::replace(TreeVersions& versions, const Program& to, bool restarts) {
    const std::shared_ptr<BlockArena> former = versions.arena;
    const std::shared_ptr<BlockArena> latest = makeArena(to, former->treeId());
    latest->reserve(former->capacity());
    const ErasedReload reload(former->program(), to);
    std::erase_if(versions.formerVersions, [](const auto& version) { return version.expired(); });
    versions.formerVersions.push_back(ProgramAccess::weak(former->program()));
    formerArenas_.push_back(former);
    versions.arena = latest;
    for (std::uint32_t slot = 0; slot < agents.size(); ++slot) {
        if (agents[slot].arena != former.get()) {
            continue;
        }
        for (Problem& warning : move(slot, *latest, restarts ? nullptr : &reload)) {
            if (reloadWarnings_.size() < kMostWarnings && std::ranges::count(reloadWarnings_, warning) == 0) {
                reloadWarnings_.push_back(std::move(warning));
            }
        }
    }
    noteGroupsLeftWith(former->program());
    formerArenas_.pop_back();
    ++changeCount;
}

template <bool Restarts>
void PoolState::makeReplace(const Change& change) {
    // Two trees become one if the first is reloaded as a tree that agents have been spawned with.
    for (TreeVersions& versions : trees) {
        if (change.from && change.to && versions.includes(*change.from)) {
            replace(versions, *change.to, Restarts);
        }
    }
}

Problems PoolState::replaceTree(const Program& from, const Program& to, bool restarts) {
    arenaFor(from);
    for (const TreeVersions& versions : trees) {
        if (!versions.includes(from)) {
            continue;
        }
        std::set<const Group*> tried;
        for (const AgentSlot& agent : agents) {
            if (agent.arena != versions.arena.get() || agent.group == nullptr || !tried.insert(agent.group).second) {
                continue;
            }
            Group trial = *agent.group; // The change itself may have to wait for the end of a tick.
            if (Problems problems = restarts ? trial.add(to) : trial.replace(agent.arena->program(), to);
                hasErrors(problems)) {
                return problems;
            }
        }
    }
    return request({restarts ? &PoolState::makeReplace<true> : &PoolState::makeReplace<false>, {}, from, to});
}

void PoolState::makeSwap(const Change& change) {
    if (change.to && contains(change.id)) {
        move(change.id.slot, arenaFor(*change.to), nullptr);
    }
}

void PoolState::requestSwap(AgentId id, const Program& to) {
    request({&PoolState::makeSwap, id, {}, to});
}

} // namespace copse::detail
