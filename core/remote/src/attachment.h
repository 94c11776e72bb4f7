#pragma once

#include "tap.h"

#include <unordered_set>

namespace copse::remote {

/// The game's side of one editor's stay. When it ends, so do the pause, the breakpoints and the forced results.
///
/// To the editor, a tick is one of the whole pool, or else a round of agents that are ticked alone. A round ends at the
/// next poll, or when one of them has another turn.
class Attachment final : public detail::PoolObserver {
public:
    Attachment(PoolBase& pool, std::unique_ptr<Connection> editor, const std::string& game);
    Attachment(const Attachment&) = delete;
    Attachment& operator=(const Attachment&) = delete;
    ~Attachment() override;

    /// Gives false once the editor has gone.
    bool poll(Clock::duration patience);
    [[nodiscard]] bool mayTick() const { return !isPaused_ || stepsOwed_ > 0; }
    [[nodiscard]] bool hasEdits() const { return hasEdits_; }

private:
    struct WireBreakpoint {
        Json id;
        debug::Breakpoint breakpoint; ///< Its file is a name in an export.
    };

    bool beginTick(Duration dt, AgentId alone) override;
    Tracer* tracerFor(AgentId id, const AgentBase& agent, bool isTurn) override;
    void endTick() override;
    void openTick(Duration dt);
    void closeTick();
    void closeRound();
    /// Gives false if the editor has to go.
    bool obeyAll(Clock::duration patience);

    void obey(const Json& request);
    void watch(const Json& request);
    void pause(const Json& request);
    void resume(const Json& request);
    void step(const Json& request);
    void setBreakpoints(const Json& request);
    void poke(const Json& request);
    void force(const Json& request);
    void reload(const Json& request);
    void survey(const Json& request);
    void clearTallies(const Json& request);
    void ping(const Json& request);

    void refuse(const Json& request, const std::string& reason);
    AgentId agentIn(const Json& request);
    void catchUp();
    void armBreakpoints();
    void setPaused(bool paused);
    void describeWatched(Json& into, bool withTrace);
    void sendState(bool withTrace);
    void sendSurvey();

    PoolBase* pool_;
    std::unique_ptr<Connection> editor_;
    Roster roster_;
    Tap tap_;
    debug::Tick tick_;
    std::unordered_set<std::uint32_t> round_; ///< The serials of those that have had their turn in it.
    bool hasLetFrameRun_ = true;
    bool hasEdits_ = false;
    bool isPaused_ = false;
    int stepsOwed_ = 0;
    int ticksInStep_ = 0;
    double seconds_ = 0;
    std::vector<WireBreakpoint> breakpoints_;
    std::vector<Json> armedIds_;
    std::int64_t armedForVersion_ = 0;
    Clock::time_point lastRoundUp_ = Clock::now();
    bool isSurveyStale_ = false;
};

} // namespace copse::remote
