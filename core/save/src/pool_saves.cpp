#include <copse/runtime/pool_state.h>
#include <copse/save.h>

namespace copse {

using namespace detail;

void PoolBase::save(AgentId id, SaveWriter& out, const std::string& name) {
    const PoolState::Busy busy(*state_);
    const AgentSlot& agent = state_->slots[slotOf(id)];
    out.add(name, agent.view(), Pace{agent.every, agent.ticksToTurn, Duration::ofUnits(agent.owed)});
}

Problems PoolBase::restore(AgentId id, const SaveReader& saved, const std::string& name) {
    const PoolState::Busy busy(*state_);
    state_->current = id;
    PooledAgent view = agent(id);
    Result<Pace> pace = saved.restoreErased(name, view, state_->slots[id.slot].context);
    if (AgentSlot& agent = state_->slots[id.slot]; pace) {
        agent.every = pace->every;
        agent.ticksToTurn = pace->ticksToTurn;
        agent.owed = pace->owed.units();
    }
    state_->applyWaiting();
    return std::move(pace.problems);
}

} // namespace copse
