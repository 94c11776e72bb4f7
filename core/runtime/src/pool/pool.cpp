#include <copse/pool.h>

#include <copse/base/errors.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/membership.h>
#include <copse/runtime/pool_state.h>
#include <copse/runtime/program_access.h>
#include <copse/runtime/tick_log.h>

#include <algorithm>

namespace copse {

using namespace detail;

std::byte* PooledAgent::block() {
    if (pool_ != nullptr && pool_->activeLog != nullptr) [[unlikely]] {
        pool_->activeLog->noteGameWrite();
    } else if (group() != nullptr) { // A member of another pool may be running.
        GroupAccess::watch(*group()).noteGameWrite();
    }
    return block_;
}

PoolBase::PoolBase(std::pmr::memory_resource* memory)
    : state_(std::allocate_shared<PoolState>(std::pmr::polymorphic_allocator<>(memory), *this, memory)) {}
PoolBase::~PoolBase() = default;

bool PoolBase::tick(Duration dt) {
    return state_->tick(dt, {});
}

bool PoolBase::tick(AgentId id, Duration dt) {
    return contains(id) && state_->tick(dt, id);
}

std::size_t PoolBase::size() const {
    return state_->isClosed ? 0 : state_->agents.size() - state_->freeSlots.size();
}

bool PoolBase::contains(AgentId id) const {
    return state_->contains(id);
}

std::vector<AgentId> PoolBase::ids() const {
    std::vector<AgentId> all;
    all.reserve(size());
    for (std::size_t place = 0; place < state_->order.size() && !state_->isClosed; ++place) {
        if (const std::uint32_t slot = state_->order.slotAt(place); slot != TurnOrder::kFree) {
            all.push_back({slot, state_->agents[slot].serial});
        }
    }
    return all;
}

AgentId PoolBase::current() const {
    return state_->current;
}

PooledAgent PoolBase::agent(AgentId id) {
    const AgentSlot& slot = state_->agents[slotOf(id)];
    return {slot.arena->program(), slot.block, slot.group, state_.get()};
}

Status PoolBase::status(AgentId id) const {
    return state_->agents[slotOf(id)].status;
}

std::string_view PoolBase::nameOf(AgentId id) const {
    return contains(id) && id.slot < state_->names.size() ? std::string_view(state_->names[id.slot])
                                                          : std::string_view();
}

void PoolBase::setEvery(AgentId id, std::uint16_t every) {
    if (contains(id) && state_->agents[id.slot].every != every) {
        state_->setEvery(state_->agents[id.slot], every);
    }
}

Problems PoolBase::join(AgentId id, Group& group) {
    if (!contains(id)) {
        return {};
    }
    if (state_->observer != nullptr) {
        state_->observer->onJoining(group);
    }
    PooledAgent view = agent(id);
    if (view.group() == nullptr) {
        state_->prepareJoin(group, view.program());
    }
    Problems problems = view.join(group);
    AgentSlot& slot = state_->agents[id.slot];
    if (const Code& code = ProgramAccess::code(view.program()); slot.group != view.group() && code.membership != 0) {
        // The time that it is owed has passed for the group already.
        Memory{static_cast<AgentBase&>(view).block()}.at<Membership>(code.membership).clock -= slot.owed;
    }
    slot.group = view.group();
    return problems;
}

void PoolBase::leave(AgentId id) {
    if (contains(id)) {
        agent(id).leave();
        state_->agents[id.slot].group = nullptr;
    }
}

void PoolBase::halt(AgentId id) {
    state_->requestHalt(id);
}

void PoolBase::remove(AgentId id) {
    state_->requestRemove(id);
}

void PoolBase::clear() {
    for (const AgentId id : ids()) {
        remove(id);
    }
}

std::uint32_t PoolBase::nextSlot() const {
    return state_->freeSlots.empty() ? static_cast<std::uint32_t>(state_->agents.size()) : state_->freeSlots.back();
}

std::uint32_t PoolBase::slotOf(AgentId id) const {
    if (!contains(id)) {
        misuse(Misuse::OutOfRange, "the agent is not in the pool");
    }
    return id.slot;
}

BlockArena& PoolBase::prepareSpawn(const Program& tree, std::string_view name) {
    PoolState& state = *state_;
    BlockArena& arena = state.arenaFor(tree);
    arena.makeRoomForOne();
    const std::size_t slot = nextSlot();
    if (slot == state.agents.capacity()) {
        state.reserveSlots((2 * slot) + 1);
    }
    if (!name.empty() && slot >= state.names.size()) {
        state.names.resize(slot + 1);
    }
    if (slot < state.names.size()) {
        state.names[slot] = name;
    }
    return arena;
}

AgentId PoolBase::spawnErased(BlockArena& arena, void* context, const SpawnOptions& options) {
    PoolState& state = *state_;
    state.lastSerial = std::max(state.lastSerial + 1, 1U);
    const AgentId id{nextSlot(), state.lastSerial};
    AgentSlot agent{.block = arena.take(), .context = context, .arena = &arena, .serial = id.serial};
    ++state.spawns.all;
    arena.program().initAgent(agent.block, options.seed.value_or(state.spawns.all));
    agent.place = state.order.add(id.slot);
    state.setEvery(agent, options.every);
    if (state.freeSlots.empty()) {
        state.agents.push_back(agent);
    } else {
        state.agents[id.slot] = agent;
        state.freeSlots.pop_back();
    }
    ++state.changeCount;
    return id;
}

std::size_t PoolBase::reserveErased(const Program& tree, std::size_t count) {
    constexpr std::size_t kChangesInOneTurn = 32;
    state_->arenaFor(tree).reserve(count);
    std::size_t slots = 0;
    for (const TreeVersions& versions : state_->trees) {
        slots += versions.arena->capacity();
    }
    state_->reserveSlots(slots);
    state_->waiting.reserve(kChangesInOneTurn);
    return slots;
}

Problems PoolBase::swapErased(AgentId id, const Program& tree) {
    Group* group = contains(id) ? state_->agents[id.slot].group : nullptr;
    Problems problems = group != nullptr ? group->add(state_->arenaFor(tree).program()) : Problems();
    if (problems.empty()) {
        state_->requestSwap(id, tree);
    }
    return problems;
}

Problems PoolBase::reloadErased(const Program& from, const Program& to) {
    return state_->replaceTree(from, to, false);
}

void PoolBase::destroyContexts() {
    state_->destroyContexts();
}

} // namespace copse
