// A pool's tick. The rest of a pool is built for size.

#include <copse/runtime/pool_state.h>

#include <copse/base/errors.h>
#include <copse/runtime/program_access.h>
#include <copse/runtime/triggers.h>

#include <utility>

namespace copse::detail {
namespace {

void owe(AgentSlot& agent, Duration dt) {
    agent.owed += std::min(dt.units(), kLastClock - agent.owed);
}

bool isCalledByGroup(const AgentSlot& agent) {
    return agent.group != nullptr &&
           (agent.group->hasTrigger() ||
            hasUnheardTrigger(ProgramAccess::code(agent.arena->program()), agent.block, *agent.group));
}

/// Lets a tick pass for an agent that has no turn on some. Gives whether it has one on this.
bool countDown(AgentSlot& agent, Duration dt) {
    owe(agent, dt);
    const bool isDue = agent.ticksToTurn <= 1;
    agent.ticksToTurn = isDue ? agent.every : static_cast<std::uint16_t>(agent.ticksToTurn - 1);
    return isDue || isCalledByGroup(agent);
}

} // namespace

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

[[gnu::always_inline]] inline void PoolState::giveTurn(std::uint32_t slot, Duration dt) {
    const AgentSlot& agent = agents[slot];
    current = {slot, agent.serial};
    const Status status =
        observer != nullptr && observer->hears(current)
            ? observer->runTurn(current, agent, dt)
            : ProgramAccess::tick(agent.arena->program(), agent.block, agent.context, dt, {agent.group});
    agents[slot].status = status; // A hook that spawns can move the slots.
    if (!waiting.empty()) [[unlikely]] {
        applyWaiting();
    }
}

bool PoolState::tick(Duration dt, AgentId alone) {
    const Busy busy(*this);
    if (observer != nullptr && !observer->beginTick(dt, alone)) {
        return false;
    }
    if (alone) {
        owe(agents[alone.slot], dt);
        giveOwedTurn(alone.slot);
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
    const std::uint32_t formerLast = lastSerial;
    const Duration whole = Duration::ofUnits(std::min(dt.units(), kLastClock));
    for (std::size_t place = 0; place < order.size(); ++place) {
        const std::uint32_t slot = order.slotAt(place);
        if (slot == TurnOrder::kFree) {
            continue;
        }
        AgentSlot& agent = agents[slot];
        if (lastSerial != formerLast && agent.serial - formerLast - 1 < lastSerial - formerLast) [[unlikely]] {
            continue; // It was spawned on this tick. The test is right even if serials wrap.
        }
        if (agent.every == 1 && agent.owed == 0) [[likely]] {
            giveTurn(slot, whole);
        } else if (agent.every != 0 && countDown(agent, dt)) {
            giveOwedTurn(slot);
        }
    }
}

void PoolState::giveOwedTurn(std::uint32_t slot) {
    const Duration owed = Duration::ofUnits(agents[slot].owed);
    agents[slot].owed = 0;
    giveTurn(slot, owed);
}

} // namespace copse::detail
