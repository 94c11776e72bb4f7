#pragma once

#include "tap.h"

namespace copse::remote {

/// The game's side of one editor's stay. When it ends, so do the pause, the breakpoints and the forced results.
class Attachment final : public PoolObserver {
public:
    Attachment(PoolBase& pool, std::unique_ptr<Connection> editor, const std::string& game);
    Attachment(const Attachment&) = delete;
    Attachment& operator=(const Attachment&) = delete;
    ~Attachment() override;

    /// Gives false once the editor has gone.
    bool poll(Clock::duration patience);
    [[nodiscard]] bool mayTick() const { return !isPaused_ || stepsOwed_ > 0; }

private:
    struct WireBreakpoint {
        Json id;
        debug::Breakpoint breakpoint; ///< Its file is a name in an export.
    };

    bool beginTick(Duration dt) override;
    Tracer* tracerFor(AgentId id, const AgentBase& agent, bool isTurn) override;
    void endTick() override;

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
