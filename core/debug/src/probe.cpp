#include <copse/debug/probe.h>

namespace copse::debug {

void Probe::setSurvey(Survey survey) {
    survey_ = survey;
    crowd_.setTiming(survey == Survey::AllWithTimes);
}

Watch Probe::watch() {
    if (survey_ != Survey::Watched || tripwires_.concernsNodes()) {
        return {this};
    }
    return watched_.empty() ? Watch() : Watch{this, watched_};
}

Tracer* Probe::tracerFor(std::string_view id, const AgentBase& agent) {
    records_ = id == watched_;
    trips_ = tripwires_.begin(id, agent);
    if (records_) {
        recorder_.begin(agent);
    }
    surveys_ = isInTick_ && (records_ || survey_ != Survey::Watched);
    if (surveys_) {
        crowd_.begin(id, agent);
    }
    wantsDetails = records_ && recorder_.wantsDetails;
    if (records_ || (trips_ && surveys_)) {
        return this;
    }
    if (trips_) {
        return &tripwires_;
    }
    return surveys_ ? &crowd_ : nullptr;
}

TickTrace Probe::finishTick(Tick tick) {
    isInTick_ = false;
    crowd_.finishTick();
    return recorder_.finish(tick);
}

void Probe::restart() {
    static_cast<void>(recorder_.finish(0));
    static_cast<void>(tripwires_.takeHit({}));
    crowd_.clear();
}

void Probe::onEvent(const TraceEvent& event) noexcept {
    // Most events of a crowd under a breakpoint concern only the crowd.
    records_ || tripwires_.isWired(event.node) ? tellAll(event) : crowd_.onEvent(event);
}

[[gnu::noinline]] void Probe::tellAll(const TraceEvent& event) noexcept {
    if (surveys_) {
        crowd_.onEvent(event);
    }
    if (records_) {
        recorder_.onEvent(event);
    }
    if (trips_) {
        tripwires_.onEvent(event);
    }
}

} // namespace copse::debug
