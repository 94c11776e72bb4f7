#include "run/debugger.h"

#include "document/text.h"

#include <copse/base/messages.h>
#include <copse/base/values.h>
#include <copse/runtime/program_parts.h>

#include <QElapsedTimer>

#include <algorithm>
#include <copse/runtime/program_access.h>
#include <utility>

namespace copse::editor {
namespace {

/// Tracing this many agents costs nothing that shows.
constexpr std::size_t kSmallCrowd = 64;
/// The share of each frame that goes to filling in the history.
constexpr int kFillMilliseconds = 5;
constexpr int kFillInterval = 12;
/// This much of the past is always filled in, so that Why can say when a node last ran.
constexpr Tick kRecentTicks = 3600;

} // namespace

Debugger::Debugger(Workspace& workspace) {
    filling_.setInterval(kFillInterval);
    connect(&filling_, &QTimer::timeout, this, &Debugger::fillHistory);
    connect(&workspace, &Workspace::treeMoved, this, [this](const std::string& from, const std::string& to) {
        moves_.emplace_back(from, to);
        breakpoints_.followMove(from, to);
    });
    connect(&workspace, &Workspace::keyRenamed, &breakpoints_, &BreakpointList::followRename);
    connect(&breakpoints_, &BreakpointList::changed, this, [this] {
        armBreakpoints();
        emit advanced();
    });
}

void Debugger::attach(debug::Target* target, const std::string& agent) {
    target_ = target;
    armed_.clear();
    moves_.clear();
    hit_.reset();
    stop_.reset();
    awaitsStopAfter_.reset();
    state_.reset();
    activity_ = {};
    agents_ = target != nullptr ? target->agents() : std::vector<debug::AgentInfo>();
    if (target == nullptr) {
        return;
    }
    futureCount_ = target->futureCount();
    armBreakpoints();
    updateTraceLevel();
    const bool hasAgent = std::ranges::find(agents_, agent, &debug::AgentInfo::id) != agents_.end();
    target->watch(hasAgent || agents_.empty() ? agent : agents_.front().id);
    recall(1.0 / target->ticksPerSecond());
    emit watchChanged();
}

void Debugger::armBreakpoints() {
    std::vector<Breakpoint> armed;
    std::ranges::copy_if(breakpoints_.all(), std::back_inserter(armed),
                         [this](const Breakpoint& each) { return trees().contains(each.file); });
    if (target_ != nullptr && armed_ != armed) {
        armed_ = armed;
        target_->setBreakpoints(std::move(armed));
    }
}

bool Debugger::runTick(double realSeconds) {
    const std::string formerlyWatched = watched();
    const Tick before = tick();
    if (stop_) {
        stop_.reset();
        activity_.recall(*target_, kStepSeconds);
    }
    hit_ = target_->step();
    if (tick() == before) { // A real game has only been asked for it.
        return false;
    }
    if (futureCount_ != target_->futureCount()) {
        futureCount_ = target_->futureCount();
        emit forked(before);
    }
    if (watched() == formerlyWatched) {
        activity_.addTick(target_->trace().pattern, realSeconds);
    } else {
        activity_.recall(*target_, realSeconds);
        filling_.start();
        emit watchChanged();
    }
    onTick();
    if (hit_) {
        setPlaying(false);
    }
    return !hit_;
}

void Debugger::finishFrame() {
    if (target_ == nullptr) {
        return;
    }
    if (awaitsStopAfter_ && (tick() != awaitsStopAfter_ || isPlaying())) {
        const bool hasCome = awaitsStopAfter_ < tick();
        awaitsStopAfter_.reset();
        if (hasCome && !isPlaying() && !hit_) {
            showStop(0);
            return;
        }
    }
    if (futureCount_ != target_->futureCount()) {
        futureCount_ = target_->futureCount();
        emit forked(tick());
    }
    agents_ = target_->agents();
    updateTraceLevel();
    const bool wasThere = state_.has_value();
    state_ = target_->state();
    const debug::TickTrace& trace = target_->trace();
    if (const std::optional<std::size_t> events = eventsShown(); events && trace.pattern.program) {
        const std::vector<ForcedResult> none;
        const bool isSameTree = state_ && state_->program == trace.pattern.program;
        state_ = {*trace.pattern.program, {}, trace.valuesAfter(*events), isSameTree ? state_->forced : none};
    } else if (state_) {
        activity_.settle(*state_);
    }
    if (wasThere != state_.has_value()) {
        emit watchChanged();
    }
    emit advanced();
    if (const std::optional<debug::Hit> hit = hit_) {
        hit_.reset();
        showHit(*hit);
    }
}

void Debugger::showHit(const debug::Hit& hit) {
    const Breakpoint breakpoint = armed_.at(hit.breakpoint);
    const debug::TickTrace& trace = target_->trace();
    if (const std::optional<Program> program = trace.pattern.program) {
        std::optional<NodeIndex> node = hit.node.empty() ? std::nullopt : program->findNode(hit.node);
        for (const debug::Detail& detail : trace.details) {
            const bool wroteIt = detail.kind == TraceDetail::Kind::Wrote && hit.node.empty() &&
                                 program->keyPath(detail.key) == breakpoint.subject;
            node = wroteIt ? detail.node : node;
        }
        if (node) {
            pointAt(*program, *node);
        }
    }
    emit stopped(breakpoint);
}

void Debugger::step() {
    setPlaying(false);
    if (target_ != nullptr) {
        runTick(kStepSeconds);
        finishFrame();
    }
}

void Debugger::seek(Tick tick) {
    setPlaying(false);
    if (target_ == nullptr) {
        return;
    }
    const bool isStep = std::abs(tick - target_->tick()) == 1;
    target_->seek(tick);
    stop_.reset();
    recall(isStep ? kStepSeconds : 1.0 / target_->ticksPerSecond());
}

std::optional<std::size_t> Debugger::eventsShown() const {
    const std::vector<std::size_t> stops = stop_ ? target_->trace().stops() : std::vector<std::size_t>();
    return stop_ && *stop_ < stops.size() ? std::optional(stops[*stop_]) : std::nullopt;
}

void Debugger::recall(double secondsPerTick) {
    activity_.recall(*target_, secondsPerTick, eventsShown());
    filling_.start();
    finishFrame();
}

void Debugger::stepNode(bool forwards) {
    setPlaying(false);
    if (target_ == nullptr) {
        return;
    }
    const auto stopCount = [this] { return target_->trace().stops().size(); };
    const std::size_t here = stop_.value_or(stopCount());
    if (forwards ? here + 1 < stopCount() : here > 0) {
        showStop(forwards ? here + 1 : here - 1);
    } else if (forwards && !target_->canRewind() && tick() == target_->lastTick()) {
        awaitsStopAfter_ = tick();
        target_->step();
    } else if (forwards) {
        target_->setBreakpoints({}); // A hit could lead away from the agent that is being stepped.
        runTick(kStepSeconds);
        target_->setBreakpoints(armed_);
        showStop(0);
    } else if (tick() > target_->firstTick()) {
        target_->seek(tick() - 1);
        showStop(stopCount() - 1);
    }
}

void Debugger::showStop(std::size_t index) {
    const debug::TickTrace& trace = target_->trace();
    const std::vector<std::size_t> stops = trace.stops();
    stop_ = index < stops.size() ? std::optional(index) : std::nullopt;
    recall(kStepSeconds);
    if (const std::optional<Program> program = trace.pattern.program; program && stop_) {
        pointAt(*program, trace.focusAt(stops[index]).node);
    }
}

std::optional<std::pair<std::size_t, std::size_t>> Debugger::nodeStep() const {
    return stop_ ? std::optional(std::pair(*stop_, target_->trace().stops().size())) : std::nullopt;
}

bool Debugger::seekRunOf(const std::string& file, const std::string& id, bool forwards) {
    setPlaying(false);
    const auto uses = [&](const Program& program) { return usesOf(program, file, id); };
    const std::optional<Tick> found =
        target_ != nullptr ? findTick(*target_, forwards, debug::whenAny(uses, TraceEvent::Kind::Start)) : std::nullopt;
    if (found) {
        pointedPath_.clear();
        seek(*found);
    }
    return found.has_value();
}

void Debugger::watch(const std::string& agent) {
    if (target_ == nullptr) {
        return;
    }
    const auto found = std::ranges::find(agents_, agent, &debug::AgentInfo::id);
    std::optional<Tick> presentAt;
    if (found != agents_.end()) {
        presentAt = found->presentAt;
    }
    target_->watch(agent);
    stop_.reset();
    if (presentAt) {
        seek(*presentAt);
    } else {
        recall(1.0 / target_->ticksPerSecond());
    }
    emit watchChanged();
}

std::optional<NodeIndex> Debugger::tracedNode(const std::string& file, const std::string& id) const {
    if (target_ == nullptr) {
        return std::nullopt;
    }
    const debug::Pattern& pattern = target_->trace().pattern;
    if (!pattern.program) {
        return std::nullopt;
    }
    const Program& program = *pattern.program;
    const std::vector<NodeIndex>& uses = usesOf(program, file, id);
    const auto best = std::ranges::min_element(uses, {}, [&](NodeIndex use) {
        const NodeIndex caller = program.nodes()[use].caller;
        return std::tuple(program.nodePath(use) != pointedPath_, pattern.nodes[use].isEmpty(),
                          caller != kNoNode && pattern.nodes[caller].isEmpty());
    });
    return best != uses.end() ? std::optional(*best) : std::nullopt;
}

const std::vector<NodeIndex>& Debugger::usesOf(const Program& program, const std::string& file,
                                               const std::string& id) const {
    const std::string path = pathIn(program, file);
    std::erase_if(usesFound_, [&id](const Uses& uses) { return uses.id != id || uses.program.expired(); });
    for (const Uses& uses : usesFound_) {
        if (uses.program.lock().get() == &detail::ProgramAccess::code(program) && uses.file == path) {
            return uses.nodes;
        }
    }
    usesFound_.push_back({detail::ProgramAccess::weak(program), path, id, debug::usesOf(program, path, id)});
    return usesFound_.back().nodes;
}

debug::Crowd::Report Debugger::tracedReport() const {
    debug::Crowd::Report report = target_->crowd().reportOn(watched());
    // A game reports only on its latest tick, which may have run another version than the one in view.
    return report.program != nullptr && *report.program == target_->trace().pattern.program ? report
                                                                                            : debug::Crowd::Report();
}

std::optional<NodeIndex> Debugger::busyNode() const {
    if (target_ == nullptr || target_->trace().events.empty()) {
        return std::nullopt;
    }
    const std::vector<NodeIndex> doing = tracedReport().doing;
    return doing.empty() ? 0 : doing.back();
}

std::string Debugger::pathIn(const Program& program, const std::string& file) const {
    std::string path = file;
    for (std::size_t move = moves_.size(); move-- > 0 && findFile(program, path) == nullptr;) {
        path = moves_[move].second == path ? moves_[move].first : path;
    }
    return path;
}

std::string Debugger::presentPathOf(std::string file) const {
    for (const auto& [from, to] : moves_) {
        file = file == from && !trees().contains(file) ? to : file;
    }
    return file;
}

void Debugger::pointAt(const Program& program, NodeIndex node) {
    pointedPath_ = program.nodePath(node);
    emit pointed(presentPathOf(*program.nodes()[node].file), std::string(program.nodes()[node].source->id));
}

Refusal Debugger::poke(KeyPosition key, const QString& text) {
    if (Refusal refusal = refusalToChange()) {
        return refusal;
    }
    const std::optional<debug::Target::State> now = target_ != nullptr ? target_->state() : std::nullopt;
    if (!now || !state_ || now->program != state_->program) {
        return tr("The agent no longer has this key.");
    }
    const KeyInfo& info = now->program.keys()[key];
    const bool carriesNothing = info.type.kind() == TypeKind::Event && !info.type.carriesValue();
    const Result<Value> value = debug::readValue(carriesNothing ? "true" : text.toStdString(), typeToSet(info.type),
                                                 *target_, quote(info.name));
    if (!value) {
        return asSentence(value.problems.front().message);
    }
    target_->poke(key, *value);
    leaveNodeStep();
    return std::nullopt;
}

bool Debugger::force(const std::string& file, const std::string& id, std::optional<Status> result) {
    std::size_t done = 0;
    // Looked up anew each time: a change in the past brings in the latest tree.
    for (auto now = target_ != nullptr ? target_->state() : std::nullopt; now; now = target_->state()) {
        const std::vector<NodeIndex> uses = usesOf(now->program, file, id);
        if (done >= uses.size()) {
            break;
        }
        target_->force(uses[done++], result);
    }
    leaveNodeStep();
    return done > 0;
}

void Debugger::leaveNodeStep() {
    if (stop_) {
        stop_.reset();
        recall(kStepSeconds);
    } else {
        finishFrame();
    }
}

void Debugger::requestTraceLevel(const QObject* view, debug::TraceLevel traceLevel) {
    if (requestedLevels_[view] != traceLevel) {
        requestedLevels_[view] = traceLevel;
        finishFrame();
    }
}

void Debugger::setShowsHeat(bool shown) {
    showsHeat_ = shown;
    requestTraceLevel(this, shown ? debug::TraceLevel::All : debug::TraceLevel::Watched);
}

void Debugger::clearTallies() {
    if (target_ != nullptr) {
        target_->clearTallies();
        emit advanced();
    }
}

void Debugger::updateTraceLevel() {
    const auto present = std::ranges::count_if(agents_, [](const debug::AgentInfo& each) { return !each.presentAt; });
    const bool isCheap = target_->canRewind() && std::cmp_less_equal(present, kSmallCrowd);
    debug::TraceLevel traceLevel = isCheap ? debug::TraceLevel::All : debug::TraceLevel::Watched;
    for (const auto& [view, wish] : requestedLevels_) {
        traceLevel = std::max(traceLevel, wish);
    }
    target_->setTraceLevel(traceLevel);
}

void Debugger::showTicks(Tick first, Tick last) {
    if (shownTicks_ != std::pair(first, last)) {
        shownTicks_ = {first, last};
        filling_.start();
    }
}

std::optional<Tick> Debugger::tickToFillAround() const {
    if (target_ == nullptr) {
        return std::nullopt;
    }
    for (const auto& [from, to] : {std::pair(tick() - kRecentTicks, tick()), shownTicks_}) {
        const Tick first = std::max(from, target_->firstTick() + 1);
        const Tick last = std::min(to, target_->lastTick());
        if (target_->history().gapNear(tick(), first, last)) {
            return std::clamp(tick(), first, last);
        }
    }
    return std::nullopt;
}

void Debugger::fillHistory() {
    QElapsedTimer spent;
    spent.start();
    const std::optional<Tick> around = tickToFillAround();
    bool grew = false;
    bool goesOn = around.has_value();
    while (goesOn && spent.elapsed() < kFillMilliseconds) {
        goesOn = target_->fillHistory(*around);
        grew = grew || goesOn;
    }
    if (!goesOn) {
        filling_.stop();
    }
    if (grew) {
        emit historyGrew();
    }
}

} // namespace copse::editor
