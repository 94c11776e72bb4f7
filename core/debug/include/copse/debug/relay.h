#pragma once

#include <copse/debug/breakpoints.h>
#include <copse/debug/crowd.h>

namespace copse::debug {

/// Those who want to hear of one agent's tick. Each has been told to begin, or is null.
struct Listeners {
    Recorder* recorder = nullptr;
    BreakpointMatcher* matcher = nullptr;
    Crowd* crowd = nullptr;
};

/// Passes a tick's events to its listeners, and keeps from the tick those that none of them needs.
class Relay final : private Tracer {
public:
    /// Gives what to tick the agent with: null if nobody listens and nothing is forced.
    Tracer* connect(const Listeners& listeners, std::span<const ForcedResult> results = {});

private:
    void onEvent(const TraceEvent& event) noexcept override;
    void onDetail(const TraceDetail& detail) noexcept override { to_.recorder->onDetail(detail); }

    Listeners to_;
    const EventMask* wanted_ = nullptr; ///< What the breakpoints and the crowd need between them.
};

} // namespace copse::debug
