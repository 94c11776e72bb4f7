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
    const bool records = id == watched_;
    const bool surveys = isInTick_ && (records || survey_ != Survey::Watched);
    if (records) {
        recorder_.begin(agent);
    }
    if (surveys) {
        crowd_.begin(id, agent);
    }
    return relay_.connect({records ? &recorder_ : nullptr, tripwires_.begin(id, agent) ? &tripwires_ : nullptr,
                           surveys ? &crowd_ : nullptr});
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

} // namespace copse::debug
