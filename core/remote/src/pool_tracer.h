#pragma once

#include "agent_directory.h"

#include <copse/debug/probe.h>

#include <map>

namespace copse::remote {

/// Traces a pool's agents for an editor.
///
/// A game cannot be run again to see why an agent hit a breakpoint, as a built-in world can. So every agent that might
/// be looked at next is recorded in full: those under a breakpoint, and all of them on a tick that ends in a pause.
class PoolTracer {
public:
    /// It keeps the observer's filter as narrow as it can.
    PoolTracer(PoolBase& pool, AgentDirectory& directory, detail::PoolObserver& observer)
        : pool_(&pool), directory_(&directory), filter_(&observer) {}

    Tracer* tracerFor(AgentId id, const AgentBase& agent, bool isTurn);
    /// Call as each tick begins and ends. After a hit, the agent that hit is the watched one.
    void startTracing(bool recordsAll);
    std::optional<debug::Hit> finishTracing(debug::Tick tick);

    [[nodiscard]] const std::string& watched() const { return watched_; }
    /// None while it is not in the pool.
    [[nodiscard]] AgentId watchedId() const { return filter_->watched; }
    void setWatched(std::string name);
    /// Call when agents have come or gone.
    void followAgents();
    void setTraceLevel(debug::TraceLevel traceLevel);
    [[nodiscard]] debug::TraceLevel traceLevel() const { return traceLevel_; }
    [[nodiscard]] debug::Crowd& crowd() { return crowd_; }
    void setBreakpoints(std::vector<debug::Breakpoint> breakpoints);
    /// Takes the keys as they are now for unchanged.
    void noteKeys();

    void force(AgentId id, const std::string& node, std::optional<bool> succeeds);
    [[nodiscard]] std::span<const ForcedResult> forcedIn(AgentId id, const Program& program);
    /// The latest turn of the watched agent that was recorded; null if there is none.
    [[nodiscard]] const debug::TickTrace* watchedTrace() const;

private:
    struct Record {
        debug::Recorder recorder;
        std::string name;
        debug::TickTrace latest;
        bool isOpen = false;
        bool hadTurn = false;
    };
    struct Forces {
        std::map<std::string, bool> byPath;
        std::optional<Program> resolvedFor;
        std::vector<ForcedResult> resolved;
    };

    void updateFilter();
    void closeRecords(debug::Tick tick, const std::optional<debug::Hit>& hit);

    PoolBase* pool_;
    AgentDirectory* directory_;
    detail::PoolObserver* filter_;
    std::string watched_;
    std::uint32_t watchedSerial_ = 0; ///< It stays when the agent goes, so that its last trace can be found.
    debug::TraceLevel traceLevel_ = debug::TraceLevel::Watched;
    debug::BreakpointMatcher matcher_;
    debug::Crowd crowd_;
    std::unordered_map<std::uint32_t, Record> records_; ///< By serial.
    std::vector<std::uint32_t> openRecords_;
    std::unordered_map<std::uint32_t, Forces> forces_;
    bool recordsAll_ = false;
    bool isInTick_ = false;
    std::size_t turnsCounted_ = 0;
    debug::Relay relay_;
};

} // namespace copse::remote
