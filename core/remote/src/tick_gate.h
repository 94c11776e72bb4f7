#pragma once

#include "reporter.h"

#include <unordered_set>

namespace copse::remote {

/// Lets a pool's ticks through, or holds them for an editor's pause, steps and breakpoints, and reports each one.
///
/// To the editor, a tick is one of the whole pool, or else a round of agents that are ticked alone. A round ends at the
/// next poll, or when one of them has another turn.
class TickGate final : public detail::PoolObserver {
public:
    struct Breakpoint {
        Json id;
        debug::Breakpoint breakpoint; ///< Its file is a name in an export.
    };

    TickGate(PoolBase& pool, Connection& editor, AgentDirectory& directory);
    TickGate(const TickGate&) = delete;
    TickGate& operator=(const TickGate&) = delete;
    ~TickGate() override;

    [[nodiscard]] PoolTracer& tracer() { return tracer_; }
    [[nodiscard]] Reporter& reporter() { return reporter_; }
    [[nodiscard]] debug::Tick tick() const { return tick_; }
    [[nodiscard]] bool mayTick() const { return !isPaused_ || stepsOwed_ > 0; }

    // Call these before and after each poll.
    void closeRound();
    void startFrame() { hasLetFrameRun_ = mayTick(); }

    void pause();
    void resume();
    void step();
    void setBreakpoints(std::vector<Breakpoint> breakpoints);

private:
    bool beginTick(Duration dt, AgentId alone) override;
    Tracer* tracerFor(AgentId id, const AgentBase& agent, bool isTurn) override;
    void endTick() override;
    void openTick(Duration dt);
    void closeTick();
    void armBreakpoints();
    void setPaused(bool paused);

    detail::PoolState* pool_;
    Connection* editor_;
    AgentDirectory* directory_;
    PoolTracer tracer_;
    Reporter reporter_;
    debug::Tick tick_;
    std::unordered_set<std::uint32_t> round_; ///< The serials of those that have had their turn in it.
    bool hasLetFrameRun_ = true;
    bool isPaused_ = false;
    int stepsOwed_ = 0;
    int ticksInStep_ = 0;
    double seconds_ = 0;
    std::vector<Breakpoint> breakpoints_;
    std::vector<Json> armedIds_;
    std::int64_t armedForVersion_ = 0;
};

} // namespace copse::remote
