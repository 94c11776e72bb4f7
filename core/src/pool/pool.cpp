#include <copse/pool.h>

#include "pool/pool_state.h"

#include <stdexcept>

namespace copse {

using namespace detail;

PoolBase::PoolBase() : state_(std::make_unique<PoolState>(*this)) {}
PoolBase::~PoolBase() = default;

bool PoolBase::tick(Duration dt) {
    return state_->tick(dt, {});
}

bool PoolBase::tick(AgentId id, Duration dt) {
    return contains(id) && state_->tick(dt, id);
}

std::size_t PoolBase::size() const {
    return state_->isClosed ? 0 : state_->seats.size() - state_->freeSlots.size();
}

bool PoolBase::contains(AgentId id) const {
    return state_->contains(id);
}

std::vector<AgentId> PoolBase::ids() const {
    std::vector<AgentId> all;
    all.reserve(size());
    for (std::uint32_t slot = 0; slot < state_->seats.size(); ++slot) {
        if (const AgentId id{slot, state_->seats[slot].serial}) {
            all.push_back(id);
        }
    }
    return all;
}

AgentId PoolBase::current() const {
    return state_->current;
}

PooledAgent PoolBase::agent(AgentId id) {
    return state_->seats[slotOf(id)].view();
}

Status PoolBase::status(AgentId id) const {
    return state_->seats[slotOf(id)].status;
}

std::string_view PoolBase::nameOf(AgentId id) const {
    return contains(id) && id.slot < state_->names.size() ? state_->names[id.slot] : std::string_view();
}

void PoolBase::setEvery(AgentId id, std::uint16_t every) {
    if (contains(id) && state_->seats[id.slot].every != every) {
        state_->setEvery(state_->seats[id.slot], every);
    }
}

Problems PoolBase::join(AgentId id, Group& group) {
    Problems problems = contains(id) ? group.add(agent(id).program()) : Problems();
    if (contains(id) && problems.empty()) {
        state_->seats[id.slot].group = &group;
    }
    return problems;
}

void PoolBase::halt(AgentId id) {
    state_->request({Change::Kind::Halt, id});
}

void PoolBase::remove(AgentId id) {
    state_->request({Change::Kind::Remove, id});
}

void PoolBase::save(AgentId id, SaveWriter& out, const std::string& name) {
    const PoolState::Busy busy(*state_);
    const Seat& seat = state_->seats[slotOf(id)];
    out.add(name, seat.view(), Pace{seat.every, seat.ticksToTurn, Duration::ofUnits(seat.owed)});
}

Problems PoolBase::restore(AgentId id, const SaveReader& saved, const std::string& name) {
    const PoolState::Busy busy(*state_);
    state_->current = id;
    PooledAgent view = agent(id);
    Result<Pace> pace = saved.restoreErased(name, view, state_->seats[id.slot].context);
    if (Seat& seat = state_->seats[id.slot]; pace) {
        seat.every = pace->every;
        seat.ticksToTurn = pace->ticksToTurn;
        seat.owed = pace->owed.units();
    }
    state_->settle();
    return std::move(pace.problems);
}

std::uint32_t PoolBase::nextSlot() const {
    return state_->freeSlots.empty() ? static_cast<std::uint32_t>(state_->seats.size()) : state_->freeSlots.back();
}

std::uint32_t PoolBase::slotOf(AgentId id) const {
    if (!contains(id)) {
        throw std::out_of_range("the agent is not in the pool");
    }
    return id.slot;
}

AgentId PoolBase::spawnErased(const Program& tree, void* context, const SpawnOptions& options) {
    PoolState& state = *state_;
    Troop& troop = state.troopFor(tree);
    state.lastSerial = std::max(state.lastSerial + 1, 1U);
    const AgentId id{nextSlot(), state.lastSerial};
    Seat seat{.block = troop.take(), .context = context, .troop = &troop, .serial = id.serial};
    troop.program().initAgent(seat.block, options.seed.value_or(id.serial));
    state.setEvery(seat, options.every);
    if (state.freeSlots.empty()) {
        state.seats.push_back(seat);
    } else {
        state.seats[id.slot] = seat;
        state.freeSlots.pop_back();
    }
    if (!options.name.empty()) {
        state.names.resize(std::max<std::size_t>(state.names.size(), id.slot + 1));
        state.names[id.slot] = options.name;
    }
    ++state.changeCount;
    return id;
}

std::size_t PoolBase::reserveErased(const Program& tree, std::size_t count) {
    constexpr std::size_t kChangesInOneTurn = 32;
    state_->troopFor(tree).reserve(count);
    std::size_t slots = 0;
    for (const Lineage& lineage : state_->lineages) {
        slots += lineage.troop->capacity();
    }
    state_->seats.reserve(slots);
    state_->freeSlots.reserve(slots);
    state_->waiting.reserve(kChangesInOneTurn);
    return slots;
}

Problems PoolBase::swapErased(AgentId id, const Program& tree) {
    Group* group = contains(id) ? state_->seats[id.slot].group : nullptr;
    Problems problems = group != nullptr ? group->add(state_->troopFor(tree).program()) : Problems();
    if (problems.empty()) {
        state_->request({Change::Kind::Swap, id, std::nullopt, tree});
    }
    return problems;
}

Problems PoolBase::reloadErased(const Program& from, const Program& to) {
    return state_->replaceTree(from, to, false);
}

void PoolBase::closeDown() {
    state_->closeDown();
}

} // namespace copse
