#include "tick_gate.h"

#include "messages.h"

#include <copse/write/export.h>

#include <algorithm>
#include <set>

namespace copse::remote {
namespace {

constexpr int kMostStepsOwed = 1000;
/// A step lasts until the watched agent has had a turn, which may never come.
constexpr int kMostTicksInStep = 256;

} // namespace

TickGate::TickGate(PoolBase& pool, Connection& editor, AgentDirectory& directory)
    : pool_(&detail::PoolState::of(pool)),
      editor_(&editor),
      directory_(&directory),
      tracer_(pool, directory, *this),
      reporter_(pool, editor, directory, tracer_),
      tick_(pool_->tickCount) {
    pool_->observer = this;
}

TickGate::~TickGate() {
    pool_->observer = nullptr;
}

void TickGate::pause() {
    if (!isPaused_) { // One more tick, on which every agent is recorded, so that any can be asked why.
        stepsOwed_ = 1;
        ticksInStep_ = kMostTicksInStep;
    }
    setPaused(true);
}

void TickGate::resume() {
    stepsOwed_ = ticksInStep_ = 0;
    setPaused(false);
}

void TickGate::step() {
    stepsOwed_ = std::min(stepsOwed_ + 1, kMostStepsOwed);
    setPaused(true);
}

void TickGate::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
    directory_->tellOfTrees();
    armBreakpoints();
}

bool TickGate::beginTick(Duration dt, AgentId alone) {
    if (!alone || round_.contains(alone.serial)) {
        closeRound();
    }
    // A game that gives turns one by one counts on each that the last poll allowed.
    if (alone ? !hasLetFrameRun_ : !mayTick()) {
        return false;
    }
    if (round_.empty()) {
        openTick(dt);
    }
    if (alone) {
        round_.insert(alone.serial);
    }
    return true;
}

void TickGate::endTick() {
    if (round_.empty()) {
        closeTick();
    }
}

void TickGate::closeRound() {
    if (!round_.empty()) {
        round_.clear();
        closeTick();
    }
}

void TickGate::openTick(Duration dt) {
    ++tick_;
    seconds_ = dt.seconds();
    directory_->tellOfTrees();
    if (armedForVersion_ != directory_->lastVersion()) {
        armBreakpoints();
    }
    tracer_.startTracing(isPaused_);
}

Tracer* TickGate::tracerFor(AgentId id, const AgentBase& agent, bool isTurn) {
    return tracer_.tracerFor(id, agent, isTurn);
}

void TickGate::closeTick() {
    const std::optional<debug::Hit> hit = tracer_.finishTracing(tick_);
    const debug::TickTrace* trace = tracer_.watchedTrace();
    const bool hadTurn = trace != nullptr && trace->tick == tick_;
    if (stepsOwed_ > 0 && (hadTurn || !watched || ++ticksInStep_ >= kMostTicksInStep)) {
        --stepsOwed_;
        ticksInStep_ = 0;
    }
    stepsOwed_ = hit ? 0 : stepsOwed_;
    reporter_.markCrowdStatsStale();
    if (!hit && !isPaused_ && editor_->isBehind()) {
        return; // The editor's timeline gets a gap.
    }
    if (hit || isPaused_) {
        reporter_.catchUp();
    } else {
        directory_->tellOfTrees();
    }
    Json tick = message("tick", {{"tick", tick_}, {"dt", seconds_}});
    reporter_.describeWatched(tick, hadTurn);
    if (hit) {
        tick.set("hit", Json::object({{"id", armedIds_.at(hit->breakpoint)}, {"node", hit->node}}));
    }
    editor_->send(tick);
    if (hit) {
        setPaused(true);
    }
    editor_->flush();
}

void TickGate::armBreakpoints() {
    armedForVersion_ = directory_->lastVersion();
    std::map<std::string, std::set<std::string>> pathsByName;
    if (!breakpoints_.empty()) {
        for (const AgentDirectory::Role& role : directory_->roles()) {
            for (const auto& [name, file] : treesInExport(role.program)) {
                pathsByName[name].insert(file->path);
            }
        }
    }
    std::vector<debug::Breakpoint> armed;
    armedIds_.clear();
    for (const auto& [id, breakpoint] : breakpoints_) {
        const bool isOnKey = breakpoint.on == debug::Breakpoint::On::Change;
        const std::set<std::string> paths = isOnKey ? std::set<std::string>{""} : pathsByName[breakpoint.file];
        for (const std::string& path : paths) {
            armed.emplace_back(breakpoint).file = path;
            armedIds_.push_back(id);
        }
    }
    tracer_.setBreakpoints(std::move(armed));
}

void TickGate::setPaused(bool paused) {
    isPaused_ = paused;
    editor_->send(message("paused", {{"paused", paused}}));
}

} // namespace copse::remote
