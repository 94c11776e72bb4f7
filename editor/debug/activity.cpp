#include "debug/activity.h"

#include <cmath>

namespace copse::editor {
namespace {

constexpr double kFadeSeconds = 2;
/// A fade goes in steps, so that a node need not be repainted on every frame.
constexpr double kFadeSteps = 16;

Mark markOf(TraceEvent::Kind kind) {
    switch (kind) {
    case TraceEvent::Kind::Success: return Mark::Success;
    case TraceEvent::Kind::Failure: return Mark::Failure;
    case TraceEvent::Kind::Running: return Mark::Running;
    case TraceEvent::Kind::Halt: return Mark::Halted;
    default: return Mark::None;
    }
}

} // namespace

void Activity::follow(const AgentBase* agent) {
    program_.reset();
    histories_.clear();
    if (agent != nullptr) {
        program_ = agent->program();
        histories_.resize(agent->program().nodes().size());
        for (const NodeIndex node : agent->runningNodes()) {
            onEvent({TraceEvent::Kind::Running, node});
        }
    }
}

void Activity::beginTick(double seconds) {
    ++tick_;
    time_ += seconds;
}

void Activity::onEvent(const TraceEvent& event) noexcept {
    const Mark mark = markOf(event.kind);
    if (mark == Mark::None || event.node >= histories_.size()) {
        return;
    }
    History& history = histories_[event.node];
    if (mark != history.latest.mark && history.latest.mark != Mark::Running) {
        history.earlier = history.latest;
    }
    history.latest = {mark, tick_, time_};
}

Glow Activity::glowOf(NodeIndex node) const {
    const History& history = histories_.at(node);
    Glow glow;
    if (const double strength = history.latest.mark == Mark::Running ? 1 : strengthOf(history.latest); strength > 0) {
        glow = {history.latest.mark, strength};
    }
    if (const double strength = strengthOf(history.earlier); strength > 0 && history.earlier.mark != glow.mark) {
        glow.earlier = history.earlier.mark;
        glow.earlierStrength = strength;
    }
    return glow;
}

double Activity::strengthOf(const Sighting& sighting) const {
    if (sighting.mark == Mark::None) {
        return 0;
    }
    const double left = 1 - ((time_ - sighting.time) / kFadeSeconds);
    return sighting.tick == tick_ ? 1 : std::ceil(std::max(left, 0.0) * (kFadeSteps - 2)) / kFadeSteps;
}

} // namespace copse::editor
