#include <copse/runtime/pool_state.h>

#include <copse/base/errors.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/program_access.h>
#include <copse/runtime/triggers.h>

#include <utility>

namespace copse::detail {
bool TreeVersions::includes(const Program& tree) const {
    return arena->program() == tree || std::ranges::any_of(formerVersions, [&tree](const auto& version) {
               return version.lock().get() == &ProgramAccess::code(tree);
           });
}

bool TreeVersions::isForgotten() const {
    return arena->size() == 0 &&
           std::ranges::all_of(formerVersions, [](const auto& version) { return version.expired(); }) &&
           ProgramAccess::isLastCopy(arena->program());
}

PoolState::PoolState(PoolBase& pool, std::pmr::memory_resource* memory)
    : agents(memory),
      freeSlots(memory),
      order(memory),
      names(memory),
      trees(memory),
      groups(memory),
      waiting(memory),
      pool_(&pool),
      memory_(memory),
      formerArenas_(memory) {}

std::shared_ptr<BlockArena> PoolState::makeArena(const Program& tree, std::uint32_t treeId) const {
    return std::allocate_shared<BlockArena>(std::pmr::polymorphic_allocator<>(memory_), tree, treeId, memory_);
}

BlockArena& PoolState::arenaFor(const Program& tree) {
    for (const TreeVersions& versions : trees) {
        if (versions.includes(tree)) {
            return *versions.arena;
        }
    }
    if (!isBusy_) {
        trees.remove_if([](const TreeVersions& each) { return each.isForgotten(); });
    }
    const Program toRun = observer != nullptr ? observer->onNewTree(tree) : tree;
    trees.push_back({makeArena(toRun, ++lastTreeId_), decltype(TreeVersions::formerVersions)(memory_)});
    if (toRun != tree) {
        trees.back().formerVersions.push_back(ProgramAccess::weak(tree));
    }
    return *trees.back().arena;
}

void PoolState::reserveSlots(std::size_t count) {
    freeSlots.reserve(count);
    order.reserve(count);
    agents.reserve(count);
}

void PoolState::setEvery(AgentSlot& agent, std::uint16_t every) {
    agent.every = every;
    agent.ticksToTurn = 1;
    if (every > 1) {
        std::uint32_t& count = spawns.atRate.at(every % spawns.atRate.size());
        agent.ticksToTurn = static_cast<std::uint16_t>(1 + (count % every));
        ++count;
    }
}

void PoolState::setPlace(std::uint32_t slot, std::uint32_t place) {
    const std::uint32_t former = agents[slot].place;
    order.exchange(former, place);
    if (const std::uint32_t other = order.slotAt(former); other != TurnOrder::kFree) {
        agents[other].place = former;
    }
    agents[slot].place = place;
}

void PoolState::restoreSpawns(const SpawnCounts& saved) {
    const std::pair restoring(tickCount, saved.all);
    restoredCount_ = restoring == restoring_ ? restoredCount_ + 1 : 1;
    restoring_ = restoring;
    if (restoredCount_ >= agents.size() - freeSlots.size() || saved.all > spawns.all) {
        spawns = saved;
    }
}

void PoolState::halt(std::uint32_t slot) {
    runHooks(slot, {Occasion::Kind::Halt}, [](const AgentSlot& agent, TickOptions options) {
        ProgramAccess::halt(agent.arena->program(), agent.block, agent.context, options);
    });
}

void PoolState::remove(std::uint32_t slot) {
    halt(slot);
    if (observer != nullptr) {
        observer->onRemoved({slot, agents[slot].serial});
    }
    order.remove(agents[slot].place);
    agents[slot].arena->release(agents[slot].block);
    agents[slot] = {};
    if (slot < names.size()) {
        names[slot].clear();
    }
    current = {};
    pool_->destroyContext(slot);
    freeSlots.push_back(slot); // Only now, since the context's destructor may spawn.
    ++changeCount;
}

void PoolState::requestHalt(AgentId id) {
    request({&PoolState::makeHalt, id});
}

void PoolState::makeHalt(const Change& change) {
    if (contains(change.id)) {
        halt(change.id.slot);
    }
}

void PoolState::requestRemove(AgentId id) {
    request({&PoolState::makeRemove, id});
}

void PoolState::makeRemove(const Change& change) {
    if (contains(change.id)) {
        remove(change.id.slot);
    }
}

Problems PoolState::applyAll() {
    while (nextWaiting_ < waiting.size()) {
        const Change change = waiting[nextWaiting_]; // A copy, since its hooks can ask for more.
        ++nextWaiting_;
        (this->*change.make)(change);
    }
    nextWaiting_ = 0;
    waiting.clear();
    return std::exchange(reloadWarnings_, {});
}

void PoolState::prepareJoin(Group& group, const Program& tree) {
    groups[&group].life = GroupAccess::lifeOf(group);
    if (catchUp_ != nullptr) {
        (this->*catchUp_)(group, tree);
    }
}

void PoolState::applyWaiting() {
    for (const Problem& warning : applyAll()) {
        logLine(warning.text());
    }
}

Problems PoolState::request(Change change) {
    waiting.push_back(std::move(change));
    if (isBusy_) {
        return {};
    }
    const Busy busy(*this);
    return applyAll();
}

void PoolState::destroyContexts() {
    isBusy_ = true; // Nothing that is asked for from now on is done.
    std::ranges::fill(agents, AgentSlot());
    freeSlots.clear();
    isClosed = true;
    for (std::uint32_t slot = 0; slot < agents.size(); ++slot) {
        agents[slot] = {}; // A destructor may have spawned it.
        pool_->destroyContext(slot);
    }
}

} // namespace copse::detail
