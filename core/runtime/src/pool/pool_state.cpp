#include <copse/runtime/pool_state.h>

#include <copse/base/errors.h>
#include <copse/runtime/program_access.h>

#include <utility>

namespace copse::detail {
namespace {

void owe(AgentSlot& agent, Duration dt) {
    agent.owed += std::min(dt.units(), kLastClock - agent.owed);
}

bool isGone(const std::weak_ptr<const Code>& version) {
    return version.expired();
}

} // namespace

bool TreeVersions::includes(const Program& tree) const {
    return arena->program() == tree || std::ranges::any_of(formerVersions, [&tree](const auto& version) {
               return version.lock().get() == &ProgramAccess::code(tree);
           });
}

PoolState::Busy::Busy(PoolState& state) : state_(&state) {
    if (state.isBusy_) {
        misuse(Misuse::Logic, kBusy);
    }
    state.isBusy_ = true;
}

PoolState::Busy::~Busy() {
    state_->isBusy_ = false;
    state_->current = {};
}

PoolState::PoolState(PoolBase& pool, std::pmr::memory_resource* memory)
    : slots(memory),
      freeSlots(memory),
      names(memory),
      trees(memory),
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
        trees.remove_if([](TreeVersions& each) {
            std::erase_if(each.formerVersions, isGone);
            return each.arena->size() == 0 && each.formerVersions.empty() &&
                   ProgramAccess::isLastCopy(each.arena->program());
        });
    }
    trees.push_back({makeArena(tree, ++lastTreeId_), decltype(TreeVersions::formerVersions)(memory_)});
    return *trees.back().arena;
}

void PoolState::reserveSlots(std::size_t count) {
    freeSlots.reserve(count);
    slots.reserve(count);
}

void PoolState::setEvery(AgentSlot& agent, std::uint16_t every) {
    agent.every = every;
    agent.ticksToTurn = 1;
    if (every > 1) {
        std::uint32_t& spawns = spawnsAtRate_.at(every % spawnsAtRate_.size());
        agent.ticksToTurn = static_cast<std::uint16_t>(1 + (spawns % every));
        ++spawns;
    }
}

/// Calls `run` with a copy of the slot, since a hook that spawns can move the slots.
template <class Run>
void PoolState::runHooks(std::uint32_t slot, bool isTurn, const Run& run) {
    const AgentSlot agent = slots[slot];
    current = {slot, agent.serial};
    if (observer != nullptr && (observer->wantsAll || observer->watched == current)) [[unlikely]] {
        const PooledAgent view = agent.view();
        run(agent, TickOptions{agent.group, observer->tracerFor(current, view, isTurn)});
    } else {
        run(agent, TickOptions{agent.group});
    }
}

bool PoolState::tick(Duration dt, AgentId alone) {
    const Busy busy(*this);
    if (observer != nullptr && !observer->beginTick(dt, alone)) {
        return false;
    }
    if (alone) {
        owe(slots[alone.slot], dt);
        giveTurn(alone.slot);
    } else {
        ++tickCount;
        giveTurns(dt);
    }
    if (observer != nullptr) {
        observer->endTick();
    }
    return true;
}

void PoolState::giveTurns(Duration dt) {
    const std::uint32_t firstNew = lastSerial + 1;
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        AgentSlot& agent = slots[slot];
        const bool isNew = agent.serial - firstNew < lastSerial + 1 - firstNew; // Right even if serials wrap.
        if (agent.serial == 0 || agent.every == 0 || isNew) {
            continue;
        }
        owe(agent, dt);
        const bool isDue = agent.ticksToTurn <= 1;
        agent.ticksToTurn = isDue ? agent.every : static_cast<std::uint16_t>(agent.ticksToTurn - 1);
        if (isDue || (agent.group != nullptr && agent.group->hasTrigger())) {
            giveTurn(slot);
        }
    }
}

void PoolState::giveTurn(std::uint32_t slot) {
    const Duration dt = Duration::ofUnits(std::exchange(slots[slot].owed, 0));
    runHooks(slot, true, [&](const AgentSlot& agent, TickOptions options) {
        const Status status = ProgramAccess::tick(agent.arena->program(), agent.block, agent.context, dt, options);
        slots[slot].status = status;
    });
    if (!waiting.empty()) [[unlikely]] {
        applyWaiting();
    }
}

void PoolState::halt(std::uint32_t slot) {
    runHooks(slot, false, [](const AgentSlot& agent, TickOptions options) {
        ProgramAccess::halt(agent.arena->program(), agent.block, agent.context, options);
    });
}

void PoolState::remove(std::uint32_t slot) {
    halt(slot);
    slots[slot].arena->release(slots[slot].block);
    slots[slot] = {};
    if (slot < names.size()) {
        names[slot].clear();
    }
    current = {};
    pool_->destroyContext(slot);
    freeSlots.push_back(slot); // Only now, since the context's destructor may spawn.
    ++changeCount;
}

void PoolState::move(std::uint32_t slot, BlockArena& arena, const ErasedReload* reload) {
    std::byte* const block = arena.take();
    if (reload != nullptr) {
        runHooks(slot, false, [&](const AgentSlot& agent, TickOptions options) {
            reload->applyErased(agent.block, block, agent.context, options);
        });
    } else {
        halt(slot);
        carryOver(slots[slot].arena->program(), slots[slot].block, arena.program(), block);
    }
    AgentSlot& agent = slots[slot];
    agent.arena->release(agent.block);
    agent.arena = &arena;
    agent.block = block;
    if (agent.group != nullptr) { // It may have joined, or the tree been reloaded, since this was checked.
        static_cast<void>(agent.group->add(arena.program()));
    }
    ++changeCount;
}

void PoolState::replace(TreeVersions& versions, const Program& to, bool restarts) {
    const std::shared_ptr<BlockArena> former = versions.arena;
    const std::shared_ptr<BlockArena> latest = makeArena(to, former->treeId());
    latest->reserve(former->capacity());
    const ErasedReload reload(former->program(), to);
    std::erase_if(versions.formerVersions, isGone);
    versions.formerVersions.push_back(ProgramAccess::weak(former->program()));
    formerArenas_.push_back(former);
    versions.arena = latest;
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        if (slots[slot].arena == former.get()) {
            move(slot, *latest, restarts ? nullptr : &reload);
        }
    }
    formerArenas_.pop_back();
    ++changeCount;
}

Problems PoolState::replaceTree(const Program& from, const Program& to, bool restarts) {
    arenaFor(from);
    for (const TreeVersions& versions : trees) {
        if (!versions.includes(from)) {
            continue;
        }
        for (const AgentSlot& agent : slots) {
            if (agent.arena != versions.arena.get() || agent.group == nullptr) {
                continue;
            }
            if (Problems problems = agent.group->add(to); !problems.empty()) {
                return problems;
            }
        }
    }
    request({restarts ? Change::Kind::Restart : Change::Kind::Reload, {}, from, to});
    return {};
}

void PoolState::apply(const Change& change) {
    if (change.from && change.to) {
        // Two trees become one if the first is reloaded as a tree that agents have been spawned with.
        for (TreeVersions& versions : trees) {
            if (versions.includes(*change.from)) {
                replace(versions, *change.to, change.kind == Change::Kind::Restart);
            }
        }
    } else if (contains(change.id) && change.to) {
        move(change.id.slot, arenaFor(*change.to), nullptr);
    } else if (contains(change.id) && change.kind == Change::Kind::Halt) {
        halt(change.id.slot);
    } else if (contains(change.id)) {
        remove(change.id.slot);
    }
}

void PoolState::applyWaiting() {
    while (nextWaiting_ < waiting.size()) {
        const Change change = waiting[nextWaiting_]; // A copy, since its hooks can ask for more.
        ++nextWaiting_;
        apply(change);
    }
    nextWaiting_ = 0;
    waiting.clear();
}

void PoolState::request(Change change) {
    waiting.push_back(std::move(change));
    if (!isBusy_) {
        const Busy busy(*this);
        applyWaiting();
    }
}

void PoolState::destroyContexts() {
    isBusy_ = true; // Nothing that is asked for from now on is done.
    std::ranges::fill(slots, AgentSlot());
    freeSlots.clear();
    isClosed = true;
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        slots[slot] = {}; // A destructor may have spawned it.
        pool_->destroyContext(slot);
    }
}

} // namespace copse::detail
