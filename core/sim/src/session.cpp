#include <copse/sim/session.h>

#include <copse/base/values.h>
#include <copse/json/literals.h>
#include <copse/load/document.h>

#include <algorithm>
#include <utility>

namespace copse::sim {
namespace {

// Of the memory limit. The rest is for the simulations in use, and for what estimates miss.
constexpr std::size_t kSixteenthsForTimeline = 12;
constexpr std::size_t kSixteenthsForHistory = 2;

bool isSameBranch(const Node& a, const Node& b) {
    return static_cast<const NodeFields&>(a) == b && std::ranges::equal(a.children, b.children, isSameBranch);
}

bool haveSameSources(const Program& a, const Program& b) {
    return std::ranges::equal(a.files(), b.files(), [](const SourceFile& one, const SourceFile& other) {
        if (one.path != other.path || !one.tree || !other.tree) {
            return one.path == other.path && one.nodeFile == other.nodeFile;
        }
        const Document& first = *one.tree;
        const Document& second = *other.tree;
        return static_cast<const DocumentFields&>(first) == second && first.root && second.root &&
               isSameBranch(*first.root, *second.root);
    });
}

} // namespace

Session::Session(Setup setup, const Programs& programs, std::uint64_t seed, std::size_t memoryLimit)
    : setup_(std::move(setup)),
      seed_(seed),
      now_(setup_, programs, seed),
      timeline_(now_, memoryLimit / 16 * kSixteenthsForTimeline),
      history_(memoryLimit / 16 * kSixteenthsForHistory),
      latest_(programs),
      atLastTick_(programs) {
    noteAgents();
}

Session::Session(const Recording& recording, std::size_t memoryLimit)
    : Session(recording.setup, recording.programs, recording.seed, memoryLimit) {
    latest_ = atLastTick_ = recording.lastPrograms();
    expectedHashes_ = recording.hashes;
    verify();
    timeline_.foretell(recording.inputs, recording.ticks());
    timeline_.catchUp(now_);
}

std::optional<debug::Hit> Session::step() {
    if (hasUnusedEdit_ || tick() == lastTick()) {
        adoptLatestTrees();
    }
    std::optional<debug::Hit> hit;
    trace_ = advance(probe_, &hit);
    if (hit) {
        watch(hit->agent);
    }
    return hit;
}

debug::TickTrace Session::advance(debug::Probe& probe, std::optional<debug::Hit>* hit) {
    debug::BreakpointMatcher& matcher = probe.matcher();
    const auto forEachAgent = [&](void (debug::BreakpointMatcher::*look)(std::string_view, const AgentBase&)) {
        if (hit == nullptr || !matcher.concernsKeys()) {
            return;
        }
        for (const AgentEntry& entry : now_.game().agents()) {
            (matcher.*look)(entry.id, *entry.agent);
        }
    };
    forEachAgent(&debug::BreakpointMatcher::noteKeys);
    probe.beginTick();
    timeline_.runTick(now_, probe.observers());
    debug::TickTrace trace = probe.finishTick(now_.tick());
    forEachAgent(&debug::BreakpointMatcher::compareKeys);
    if (std::optional<debug::Hit> first = matcher.takeHit(probe.watched()); hit != nullptr) {
        *hit = std::move(first);
    }
    verify();
    history_.add(trace.tick, trace.pattern);
    timeline_.catchUp(now_, probe.observers());
    return trace;
}

void Session::verify() {
    if (now_.tick() == verified_ + 1 && now_.tick() < std::ssize(expectedHashes_)) {
        ++verified_;
        if (shortHashOf(now_) != expectedHashes_[static_cast<std::size_t>(verified_)]) {
            divergence_ = verified_;
            expectedHashes_.clear();
        }
    }
}

void Session::seek(Tick tick) {
    tick = std::clamp(tick, firstTick(), lastTick());
    if (tick < now_.tick() || tick > now_.tick() + debug::kTicksToSeeDithering) {
        retrace(tick);
    }
    while (now_.tick() < tick) {
        trace_ = advance(probe_);
    }
}

void Session::retrace(Tick tick) {
    noteAgents();
    const Tick tracedFrom = std::max(tick - debug::kTicksToSeeDithering, firstTick());
    probe_.restart();
    trace_ = {};
    // Halts between two ticks belong to the later one, so the inputs before the first traced tick are traced too.
    const auto observersAt = [&](Tick at) { return at == tracedFrom ? probe_.observers() : debug::ObserverFilter(); };
    if (const Tick snapshot = timeline_.snapshotFor(tracedFrom); now_.tick() < snapshot || now_.tick() >= tracedFrom) {
        timeline_.restore(now_, snapshot, observersAt(snapshot));
    }
    while (now_.tick() < tracedFrom) {
        timeline_.runTick(now_);
        verify();
        timeline_.catchUp(now_, observersAt(now_.tick()));
    }
    while (now_.tick() < tick) {
        trace_ = advance(probe_);
    }
}

void Session::lookAgain() {
    std::vector<debug::Crowd::TreeStats> counted;
    std::ranges::transform(crowd().treeStats(), std::back_inserter(counted), [](const auto* stats) { return *stats; });
    retrace(tick());
    probe_.crowd().restoreTallies(counted);
}

void Session::noteAgents() const {
    for (const AgentEntry& entry : now_.game().agents()) {
        seen_.try_emplace(entry.id, debug::AgentInfo{entry.id, entry.role}).first->second.presentAt = tick();
    }
}

std::vector<debug::AgentInfo> Session::agents() const {
    noteAgents();
    std::vector<debug::AgentInfo> agents;
    for (AgentEntry& entry : now_.game().agents()) {
        agents.push_back({std::move(entry.id), std::move(entry.role)});
    }
    for (const auto& [id, seen] : seen_) {
        if (seen.presentAt != tick()) {
            agents.push_back(seen);
        }
    }
    return agents;
}

void Session::watch(const std::string& agent) {
    if (agent != watched()) {
        probe_.setWatched(agent);
        history_.clear();
        filler_.reached.reset();
        lookAgain();
    }
}

void Session::setTraceLevel(debug::TraceLevel traceLevel) {
    const bool widens = probe_.traceLevel() == debug::TraceLevel::Watched && traceLevel != debug::TraceLevel::Watched;
    probe_.setTraceLevel(traceLevel);
    if (widens) {
        retrace(tick());
    }
}

std::optional<debug::Target::State> Session::state() const {
    const AgentBase* agent = now_.game().agent(watched());
    return agent != nullptr ? std::optional(debug::stateOf(*agent, now_.forcedIn(watched(), agent->program())))
                            : std::nullopt;
}

std::optional<Tick> Session::gapToFill(Tick near) const {
    if (filler_.reached && filler_.reached->state.tick < filler_.gap) {
        const Tick reached = filler_.reached->state.tick;
        const bool wantsNear = near > firstTick() && near <= lastTick() && history_.at(near) == nullptr;
        if (!wantsNear || (near > reached && timeline_.snapshotFor(near - 1) <= reached)) {
            return filler_.gap;
        }
    }
    const std::optional<Tick> gap = history_.gapNear(near, firstTick() + 1, lastTick());
    return history_.isFull() && gap != near ? std::nullopt : gap;
}

bool Session::fillHistory(Tick near) {
    constexpr Tick kTicksInFill = 8;
    const std::optional<Tick> gap = gapToFill(near);
    const std::optional<Simulation::Snapshot> reached = std::exchange(filler_.reached, std::nullopt);
    if (!gap) {
        return false;
    }
    filler_.gap = *gap;
    const Simulation::Snapshot present = now_.snapshot();
    if (reached && reached->state.tick < *gap && reached->state.tick >= timeline_.snapshotFor(*gap - 1)) {
        now_.restore(*reached);
    } else {
        filler_.probe.setWatched(watched());
        filler_.probe.restart();
        timeline_.restore(now_, *gap - 1, filler_.probe.observers());
    }
    for (const Tick last = std::min(tick() + kTicksInFill, lastTick()); tick() < last;) {
        static_cast<void>(advance(filler_.probe));
    }
    filler_.gap = std::max(filler_.gap, tick());
    filler_.reached = now_.snapshot();
    now_.restore(present);
    return true;
}

void Session::setBreakpoints(std::vector<debug::Breakpoint> breakpoints) {
    probe_.matcher().set(std::move(breakpoints));
}

bool Session::poke(KeyPosition key, const Value& value) {
    const AgentBase* agent = now_.game().agent(watched());
    if (agent == nullptr || key >= agent->program().keys().size()) {
        return false;
    }
    const Type& type = typeToSet(agent->program().keys()[key].type);
    const std::optional<Value> fitted = convertValue(value, type);
    if (fitted) {
        giveWithLatestTrees(Poke{watched(), agent->program().keyPath(key), writeLiteral(*fitted, type)});
    }
    return fitted.has_value();
}

void Session::force(NodeIndex node, std::optional<Status> result) {
    if (const AgentBase* agent = now_.game().agent(watched())) {
        giveWithLatestTrees(Force{watched(), agent->program().nodePath(node), result});
    }
}

void Session::setTree(const std::string& role, const Program& program, bool restarts) {
    // An edit that has been undone is not worth a future.
    const bool isUndone = !restarts && tick() < lastTick() && haveSameSources(program, atLastTick_.at(role));
    latest_.at(role) = isUndone ? atLastTick_.at(role) : program;
    if (restarts) {
        rolesToRestart_.insert(role);
    }
    hasUnusedEdit_ = hasWaitingEdit();
    if (tick() == lastTick()) {
        adoptLatestTrees();
    }
}

void Session::adoptLatestTrees() {
    hasUnusedEdit_ = false;
    if (!runsEarlierTrees() && rolesToRestart_.empty()) {
        return;
    }
    for (const TimedInput& later : timeline_.inputs()) {
        if (const auto* change = std::get_if<TreeChange>(&later.input);
            change != nullptr && change->restarts && later.tick > tick() + 1) {
            rolesToRestart_.insert(change->role);
        }
    }
    for (const auto& [role, program] : latest_) {
        if (const bool restarts = rolesToRestart_.erase(role) > 0; restarts || now_.programs().at(role) != program) {
            give(TreeChange{role, program, restarts});
        }
    }
    atLastTick_ = latest_;
}

void Session::send(Json command) {
    giveWithLatestTrees(Command{std::move(command)});
}

void Session::setKeys(HeldKeys keys) {
    if (keys == now_.keys() || !setup_.type->commandsFor) {
        return;
    }
    if (!setup_.type->commandsFor(now_.keys(), keys).empty()) {
        dropLaterInputs();
    } else if (tick() < lastTick()) {
        return; // A key that means nothing here is not worth a future.
    }
    giveWithLatestTrees(Keys{std::move(keys)});
}

bool Session::hasLaterInputs() const {
    return std::ranges::any_of(timeline_.inputs(), [this](const TimedInput& timed) {
        return timed.tick > tick() + 1 && !std::holds_alternative<TreeChange>(timed.input);
    });
}

void Session::dropLaterInputs() {
    if (!hasLaterInputs()) {
        return;
    }
    giveWithLatestTrees(Keys{}); // Their release was among those inputs.
    timeline_.dropInputsAfter(tick());
}

void Session::giveWithLatestTrees(UserInput input) {
    adoptLatestTrees();
    give(std::move(input));
}

void Session::give(UserInput input) {
    if (tick() < lastTick()) {
        ++futureCount_;
        std::erase_if(seen_, [this](const auto& seen) { return seen.second.presentAt > tick(); });
    }
    expectedHashes_.resize(std::min(expectedHashes_.size(), static_cast<std::size_t>(tick()) + 1));
    divergence_ = divergence_ > tick() ? std::nullopt : divergence_;
    for (auto& [id, seen] : seen_) { // The input may remove it, and a seek to this tick would not bring it back.
        seen.presentAt = seen.presentAt == tick() ? tick() - 1 : seen.presentAt;
    }
    std::ranges::move(timeline_.give(now_, std::move(input), probe_.observers()), std::back_inserter(reloadWarnings_));
    history_.keep(firstTick() + 1, tick());
    if (filler_.reached && (filler_.gap >= tick() || filler_.reached->state.tick <= firstTick())) {
        filler_.reached.reset();
    }
}

std::optional<Recording> Session::record(const std::function<bool(Tick)>& goOn) const {
    if (!timeline_.isWhole()) {
        return std::nullopt;
    }
    Recording recording{setup_, seed_, timeline_.firstPrograms(), {}, {}, setup_.type->rules, tick(), watched()};
    std::ranges::copy_if(timeline_.inputs(), std::back_inserter(recording.inputs),
                         [this](const TimedInput& timed) { return timed.tick <= lastTick() + 1; });
    Simulation simulation(setup_, recording.programs, seed_);
    recording.hashes.push_back(shortHashOf(simulation));
    while (simulation.tick() < lastTick()) {
        if (goOn && !goOn(simulation.tick())) {
            return std::nullopt;
        }
        timeline_.catchUp(simulation);
        simulation.step();
        recording.hashes.push_back(shortHashOf(simulation));
    }
    return recording;
}

} // namespace copse::sim
