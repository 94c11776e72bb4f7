#pragma once

#include "tick_gate.h"

namespace copse::remote {

/// The game's side of one editor's stay: it carries out the editor's requests. When it ends, so do the pause, the
/// breakpoints and the forced results.
class Attachment {
public:
    Attachment(PoolBase& pool, std::unique_ptr<Connection> editor, const std::string& game);

    /// Gives false once the editor has gone.
    bool poll(Clock::duration patience);
    [[nodiscard]] bool mayTick() const { return gate_.mayTick(); }
    [[nodiscard]] bool hasEdits() const { return hasEdits_; }

private:
    /// Gives false if the editor has to go.
    bool handleAll(Clock::duration patience);

    void handle(const Json& request);
    void watch(const Json& request);
    void pause(const Json& request);
    void resume(const Json& request);
    void step(const Json& request);
    void setBreakpoints(const Json& request);
    void poke(const Json& request);
    void force(const Json& request);
    void reload(const Json& request);
    void setTraceLevel(const Json& request);
    void clearTallies(const Json& request);
    void ping(const Json& request);

    void refuse(const Json& request, const std::string& reason);
    AgentId agentIn(const Json& request);

    PoolBase* pool_;
    std::unique_ptr<Connection> editor_;
    AgentDirectory directory_;
    TickGate gate_;
    bool hasEdits_ = false;
    Clock::time_point lastSummary_ = Clock::now();
};

} // namespace copse::remote
