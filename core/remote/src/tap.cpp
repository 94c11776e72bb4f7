#include "tap.h"

#include <set>
#include <utility>

namespace copse::remote {

Tracer* Tap::tracerFor(AgentId id, const AgentBase& agent, bool isTurn) {
    const std::string& name = roster_->nameOf(id);
    debug::Listeners listeners{.tripwires = tripwires_.begin(name, agent) ? &tripwires_ : nullptr};
    if (name == watched_ || recordsAll_ || listeners.tripwires != nullptr || tripwires_.concernsKeys()) {
        Record& record = records_[id.serial];
        if (!std::exchange(record.isOpen, true)) {
            openRecords_.push_back(id.serial);
            record.name = name;
        }
        record.hadTurn = record.hadTurn || isTurn;
        record.recorder.wantsDetails = true;
        record.recorder.begin(agent);
        listeners.recorder = &record.recorder;
    } else if (!records_.empty()) {
        records_.erase(id.serial); // It would be taken for the agent's latest turn.
    }
    if (isTurn && isInTick_ && (listeners.recorder != nullptr || survey_ != debug::Survey::Watched)) {
        crowd_.begin(name, agent);
        listeners.crowd = &crowd_;
        ++turnsSurveyed_;
    }
    return relay_.connect(listeners, forces_.empty() ? std::span<const ForcedResult>() : forcedIn(id, agent.program()));
}

void Tap::startTracing(bool recordsAll) {
    isInTick_ = true;
    turnsSurveyed_ = 0;
    recordsAll_ = recordsAll;
    updateFilter();
    if (!filter_->wantsAll) {
        std::erase_if(records_, [this](const auto& entry) { return entry.first != watchedSerial_; });
    }
}

std::optional<debug::Hit> Tap::finishTracing(debug::Tick tick) {
    isInTick_ = false;
    crowd_.keep(filter_->watched ? watched_ : std::string());
    const bool keepsAll = filter_->wantsAll && turnsSurveyed_ < pool_->size();
    for (const AgentId id : keepsAll || tripwires_.concernsKeys() ? pool_->ids() : std::vector<AgentId>()) {
        if (keepsAll) {
            crowd_.keep(roster_->nameOf(id));
        }
        if (tripwires_.concernsKeys()) {
            tripwires_.compareKeys(roster_->nameOf(id), pool_->agent(id));
        }
    }
    crowd_.finishTick();
    std::optional<debug::Hit> hit = tripwires_.takeHit(watched_);
    noteKeys();
    if (hit) {
        setWatched(hit->agent);
    }
    closeRecords(tick, hit);
    return hit;
}

void Tap::closeRecords(debug::Tick tick, const std::optional<debug::Hit>& hit) {
    // Halts between two turns belong to the later one, unless they are to be looked at now.
    std::erase_if(openRecords_, [&](std::uint32_t serial) {
        const auto found = records_.find(serial);
        if (found == records_.end()) {
            return true;
        }
        Record& record = found->second;
        const bool hasHit = hit && hit->agent == record.name;
        const bool isLast = serial == watchedSerial_ && !pool_->contains(filter_->watched);
        if (!record.hadTurn && !hasHit && !isLast) {
            return false;
        }
        watchedSerial_ = hasHit ? serial : watchedSerial_;
        record.recorder.finishInto(record.latest, tick);
        record.isOpen = record.hadTurn = false;
        return true;
    });
}

void Tap::setWatched(std::string name) {
    if (std::exchange(watched_, std::move(name)) != watched_) {
        watchedSerial_ = 0;
    }
    updateFilter();
}

void Tap::followRoster() {
    updateFilter();
    if (records_.size() + forces_.size() > 1) {
        std::set<std::uint32_t> kept{watchedSerial_};
        for (const AgentId id : pool_->ids()) {
            kept.insert(id.serial);
        }
        const auto isGone = [&kept](const auto& entry) { return !kept.contains(entry.first); };
        std::erase_if(records_, isGone);
        std::erase_if(forces_, isGone);
    }
}

void Tap::setSurvey(debug::Survey survey) {
    survey_ = survey;
    crowd_.setTiming(survey == debug::Survey::AllWithTimes);
    updateFilter();
}

void Tap::setBreakpoints(std::vector<debug::Breakpoint> breakpoints) {
    tripwires_.set(std::move(breakpoints));
    noteKeys();
    updateFilter();
}

void Tap::noteKeys() {
    for (const AgentId id : tripwires_.concernsKeys() ? pool_->ids() : std::vector<AgentId>()) {
        tripwires_.noteKeys(roster_->nameOf(id), pool_->agent(id));
    }
}

void Tap::force(AgentId id, const std::string& node, std::optional<bool> succeeds) {
    Forces& forces = forces_[id.serial];
    forces.resolvedFor.reset();
    if (succeeds) {
        forces.byPath.insert_or_assign(node, *succeeds);
    } else if (forces.byPath.erase(node); forces.byPath.empty()) {
        forces_.erase(id.serial);
    }
    updateFilter();
}

std::span<const ForcedResult> Tap::forcedIn(AgentId id, const Program& program) {
    const auto found = forces_.find(id.serial);
    if (found == forces_.end()) {
        return {};
    }
    Forces& forces = found->second;
    if (std::exchange(forces.resolvedFor, program) != program) {
        forces.resolved.clear();
        for (const auto& [path, succeeds] : forces.byPath) {
            if (const std::optional<NodeIndex> node = program.findNode(path)) {
                forces.resolved.push_back({*node, succeeds});
            }
        }
    }
    return forces.resolved;
}

const debug::TickTrace* Tap::watchedTrace() const {
    const auto found = records_.find(watchedSerial_);
    return found != records_.end() && found->second.latest.pattern.program ? &found->second.latest : nullptr;
}

void Tap::updateFilter() {
    filter_->watched = roster_->find(watched_);
    watchedSerial_ = filter_->watched ? filter_->watched.serial : watchedSerial_;
    filter_->wantsAll = recordsAll_ || survey_ != debug::Survey::Watched || tripwires_.concernsNodes() ||
                        tripwires_.concernsKeys() || forces_.size() > forces_.count(filter_->watched.serial);
}

} // namespace copse::remote
