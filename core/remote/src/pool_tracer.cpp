#include "pool_tracer.h"

#include <set>
#include <utility>

namespace copse::remote {

Tracer* PoolTracer::tracerFor(AgentId id, const AgentBase& agent, bool isTurn) {
    const std::string& name = directory_->nameOf(id);
    debug::Listeners listeners{.matcher = matcher_.begin(name, agent) ? &matcher_ : nullptr};
    if (name == watched_ || recordsAll_ || listeners.matcher != nullptr || matcher_.concernsKeys()) {
        Record& record = records_[id.serial];
        if (!record.isOpen) {
            record.isOpen = true;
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
    if (isTurn && isInTick_ && (listeners.recorder != nullptr || traceLevel_ != debug::TraceLevel::Watched)) {
        crowd_.begin(name, agent);
        listeners.crowd = &crowd_;
        ++turnsCounted_;
    }
    return relay_.connect(listeners, forces_.empty() ? std::span<const ForcedResult>() : forcedIn(id, agent.program()));
}

void PoolTracer::startTracing(bool recordsAll) {
    isInTick_ = true;
    turnsCounted_ = 0;
    recordsAll_ = recordsAll;
    updateFilter();
    if (!filter_->wantsAll) {
        std::erase_if(records_, [this](const auto& entry) { return entry.first != watchedSerial_; });
    }
}

std::optional<debug::Hit> PoolTracer::finishTracing(debug::Tick tick) {
    isInTick_ = false;
    crowd_.keep(filter_->watched ? watched_ : std::string());
    const bool keepsAll = filter_->wantsAll && turnsCounted_ < pool_->size();
    if (keepsAll || matcher_.concernsKeys()) {
        for (const AgentId id : pool_->ids()) {
            if (keepsAll) {
                crowd_.keep(directory_->nameOf(id));
            }
            if (matcher_.concernsKeys()) {
                matcher_.compareKeys(directory_->nameOf(id), pool_->agent(id));
            }
        }
    }
    crowd_.finishTick();
    std::optional<debug::Hit> hit = matcher_.takeHit(watched_);
    noteKeys();
    if (hit) {
        setWatched(hit->agent);
    }
    closeRecords(tick, hit);
    return hit;
}

void PoolTracer::closeRecords(debug::Tick tick, const std::optional<debug::Hit>& hit) {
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

void PoolTracer::setWatched(std::string name) {
    if (name != watched_) {
        watched_ = std::move(name);
        watchedSerial_ = 0;
    }
    updateFilter();
}

void PoolTracer::followAgents() {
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

void PoolTracer::setTraceLevel(debug::TraceLevel traceLevel) {
    traceLevel_ = traceLevel;
    crowd_.setTiming(traceLevel == debug::TraceLevel::AllWithTimes);
    updateFilter();
}

void PoolTracer::setBreakpoints(std::vector<debug::Breakpoint> breakpoints) {
    matcher_.set(std::move(breakpoints));
    noteKeys();
    updateFilter();
}

void PoolTracer::noteKeys() {
    if (!matcher_.concernsKeys()) {
        return;
    }
    for (const AgentId id : pool_->ids()) {
        matcher_.noteKeys(directory_->nameOf(id), pool_->agent(id));
    }
}

void PoolTracer::force(AgentId id, const std::string& node, std::optional<bool> succeeds) {
    Forces& forces = forces_[id.serial];
    forces.resolvedFor.reset();
    if (succeeds) {
        forces.byPath.insert_or_assign(node, *succeeds);
    } else if (forces.byPath.erase(node); forces.byPath.empty()) {
        forces_.erase(id.serial);
    }
    updateFilter();
}

std::span<const ForcedResult> PoolTracer::forcedIn(AgentId id, const Program& program) {
    const auto found = forces_.find(id.serial);
    if (found == forces_.end()) {
        return {};
    }
    Forces& forces = found->second;
    if (forces.resolvedFor != program) {
        forces.resolvedFor = program;
        forces.resolved.clear();
        for (const auto& [path, succeeds] : forces.byPath) {
            if (const std::optional<NodeIndex> node = program.findNode(path)) {
                forces.resolved.push_back({*node, succeeds});
            }
        }
    }
    return forces.resolved;
}

const debug::TickTrace* PoolTracer::watchedTrace() const {
    const auto found = records_.find(watchedSerial_);
    return found != records_.end() && found->second.latest.pattern.program ? &found->second.latest : nullptr;
}

void PoolTracer::updateFilter() {
    filter_->watched = directory_->find(watched_);
    watchedSerial_ = filter_->watched ? filter_->watched.serial : watchedSerial_;
    filter_->wantsAll = recordsAll_ || traceLevel_ != debug::TraceLevel::Watched || matcher_.concernsNodes() ||
                        matcher_.concernsKeys() || forces_.size() > forces_.count(filter_->watched.serial);
}

} // namespace copse::remote
