#pragma once

#include "pool_tracer.h"

namespace copse::remote {

/// Tells an editor what the watched agent and the crowd are doing.
class Reporter {
public:
    Reporter(PoolBase& pool, Connection& editor, AgentDirectory& directory, PoolTracer& tracer)
        : pool_(&pool), editor_(&editor), directory_(&directory), tracer_(&tracer) {}

    /// Sends who has come and gone.
    void catchUp();
    void describeWatched(Json& into, bool withTrace);
    void sendState(bool withTrace);
    /// Only if it has been marked as stale since the last.
    void sendCrowdStats();
    void markCrowdStatsStale() { areCrowdStatsStale_ = true; }

private:
    PoolBase* pool_;
    Connection* editor_;
    AgentDirectory* directory_;
    PoolTracer* tracer_;
    bool areCrowdStatsStale_ = false;
};

} // namespace copse::remote
