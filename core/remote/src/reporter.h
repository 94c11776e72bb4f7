#pragma once

#include "tap.h"

namespace copse::remote {

/// Tells an editor what the watched agent and the crowd are doing.
class Reporter {
public:
    Reporter(PoolBase& pool, Connection& editor, Roster& roster, Tap& tap)
        : pool_(&pool), editor_(&editor), roster_(&roster), tap_(&tap) {}

    /// Sends who has come and gone.
    void catchUp();
    void describeWatched(Json& into, bool withTrace);
    void sendState(bool withTrace);
    /// Only if it has been marked as stale since the last.
    void sendSurvey();
    void markSurveyStale() { isSurveyStale_ = true; }

private:
    PoolBase* pool_;
    Connection* editor_;
    Roster* roster_;
    Tap* tap_;
    bool isSurveyStale_ = false;
};

} // namespace copse::remote
