#include "debug/live_run.h"

#include "debug/game_link.h"
#include "document/text.h"

#include <copse/sim/sandbox.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace copse::editor {
namespace {

constexpr int kFrameMilliseconds = 16;
/// A longer gap between frames is not made up for, so a world that is too slow for its speed cannot freeze the window.
constexpr double kLongestFrameSeconds = 0.05;
constexpr std::size_t kMostEventsInFrame = 500;

} // namespace

LiveRun::LiveRun(Workspace& workspace) : Debugger(workspace), workspace_(&workspace), roles_(workspace) {
    gameTimer_.setInterval(kFrameMilliseconds);
    connect(&gameTimer_, &QTimer::timeout, this, &LiveRun::followGame);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &LiveRun::playFrame);
    connect(&roles_, &RoleTrees::compiled, this,
            [this](const std::string& role, const Program& program, bool restarts) {
                wasEdited_ = true;
                game_ ? game_->send(role, program, restarts) : session_->setTree(role, program, restarts);
            });
    connect(&roles_, &RoleTrees::settled, this, [this] {
        armBreakpoints();
        leaveNodeStep();
        emit recompiled();
    });
    connect(this, &Debugger::forked, this, [this](Tick tick) { lastReported_ = std::min(lastReported_, tick); });
    connect(this, &Debugger::advanced, this, [this] {
        if (!events_.empty()) {
            emit happened(std::exchange(events_, {}));
        }
    });
}

LiveRun::~LiveRun() = default;

void LiveRun::dropTarget() {
    attach(nullptr);
    gameTimer_.stop();
    game_.reset();
    session_.reset();
    recording_.reset();
}

void LiveRun::unload() {
    timer_.stop();
    dropTarget();
    roles_.load(nullptr, {});
    emit restarted();
    emit recompiled();
    emit playingChanged();
    emit advanced();
}

void LiveRun::load(sim::Setup setup) {
    dropTarget();
    roles_.load(std::move(setup));
    reset();
    emit recompiled();
}

void LiveRun::load(sim::Recording recording) {
    setPlaying(false);
    dropTarget();
    roles_.load(recording.setup);
    wasEdited_ = false;
    auto session = std::make_unique<sim::Session>(recording);
    session->seek(recording.shownTick);
    start(std::move(session), recording_.emplace(std::move(recording)).shownAgent);
    emit recompiled();
}

void LiveRun::reset() {
    if (isUneditedRecording()) {
        const bool wasPlaying = isPlaying();
        seek(0);
        setPlaying(wasPlaying);
    } else if (setup() != nullptr) {
        const std::uint64_t seed = session_ ? session_->seed() : setup()->scenario->seed;
        recording_.reset();
        start(std::make_unique<sim::Session>(*setup(), roles_.programs(), seed), watched());
    }
}

void LiveRun::start(std::unique_ptr<sim::Session> session, const std::string& agent) {
    attach(nullptr);
    session_ = std::move(session);
    ticksOwed_ = 0;
    lastReported_ = 0;
    keys_.clear(); // The Shift of the reset shortcut must not count as playing.
    emit restarted();
    attach(session_.get(), agent);
}

bool LiveRun::isSandbox() const {
    return setup() != nullptr && setup()->type == &sim::sandboxType();
}

QString LiveRun::divergence() const {
    const std::optional<Tick> tick = session_ ? session_->divergence() : std::nullopt;
    return tick && recording_ ? asSentence(sim::describeDivergence(*recording_, *tick)) : QString();
}

std::string LiveRun::watchedRole() const {
    if (const auto found = std::ranges::find(agents(), watched(), &debug::AgentInfo::id); found != agents().end()) {
        return found->role;
    }
    if (setup() != nullptr) {
        return setup()->type->roles.front().name;
    }
    return roles_.paths().empty() ? std::string() : roles_.paths().begin()->first;
}

std::string LiveRun::watchedTree() const {
    const auto found = roles_.paths().find(watchedRole());
    return found != roles_.paths().end() ? found->second : std::string();
}

std::vector<Program> LiveRun::programsInView() const {
    std::vector<Program> programs;
    if (game_ && state() != nullptr) {
        programs.push_back(state()->program);
    }
    const auto add = [&programs](const auto& byRole) {
        std::ranges::transform(byRole, std::back_inserter(programs), [](const auto& role) { return role.second; });
    };
    if (isLoaded()) {
        game_ ? add(game_->client().trees()) : add(simulation()->programs());
    }
    return programs;
}

bool LiveRun::isPlaying() const {
    return game_ ? game_->client().isAttached() && !game_->client().isPaused() : timer_.isActive();
}

void LiveRun::setPlaying(bool playing) {
    if (playing == isPlaying() || !isLoaded()) {
        return;
    }
    if (game_) {
        if (playing && target() != nullptr) {
            seek(target()->lastTick());
        }
        game_->client().setPaused(!playing);
        gameWasPlaying_ = isPlaying();
        emit playingChanged();
        return;
    }
    if (!playing) {
        timer_.stop();
        emit playingChanged();
        return;
    }
    if (!isUneditedRecording()) {
        session_->adoptLatestTrees();
    }
    replay();
}

void LiveRun::replay() {
    if (session_) {
        session_->keepEarlierTrees();
        sinceFrame_.start();
        timer_.start(kFrameMilliseconds);
        leaveNodeStep();
        emit playingChanged();
    }
}

void LiveRun::playFrame() {
    const auto secondsPassed = [this] { return static_cast<double>(sinceFrame_.nsecsElapsed()) / 1e9; };
    const double seconds = secondsPassed();
    sinceFrame_.restart();
    advance(std::min(seconds, kLongestFrameSeconds));
    if (timer_.isActive()) {
        timer_.start(std::max(1, static_cast<int>(std::ceil((secondsToNextFrame() - secondsPassed()) * 1000))));
    }
}

double LiveRun::secondsToNextFrame() const {
    constexpr double kFrameSeconds = kFrameMilliseconds / 1000.0;
    const double toNextTick = (1 - ticksOwed_) / (session_->ticksPerSecond() * speed_);
    return toNextTick > kFrameSeconds && toNextTick < 1.25 * kFrameSeconds ? toNextTick : kFrameSeconds;
}

void LiveRun::advance(double seconds) {
    if (!session_) {
        return;
    }
    const double ticksPerSecond = session_->ticksPerSecond() * speed_;
    ticksOwed_ += seconds * ticksPerSecond;
    if (ticksOwed_ < 1) {
        emit progressed();
        return;
    }
    while (ticksOwed_ >= 1) {
        ticksOwed_ = runTick(1 / ticksPerSecond) ? ticksOwed_ - 1 : 0;
        if (isPlaying() && recording_ && !wasEdited_ && tick() == recording_->ticks()) {
            setPlaying(false);
            ticksOwed_ = 0;
        }
    }
    finishFrame();
}

void LiveRun::runTicks(Tick count) {
    for (Tick done = 0; session_ && done < count && runTick(1.0 / session_->ticksPerSecond());) {
        ++done;
    }
    finishFrame();
}

void LiveRun::onTick() {
    // A key that was down when the known run ended has nobody's finger on it now.
    if (session_ && tick() == session_->lastTick() && simulation()->keys() != keys_ && !session_->hasLaterInputs()) {
        session_->setKeys(keys_);
    }
    if (tick() <= lastReported_) {
        return;
    }
    lastReported_ = tick();
    game_ ? noteGameEvents() : noteWorldEvents();
}

void LiveRun::noteWorldEvents() {
    for (const Json& event : simulation()->events()) {
        const std::string& type = event["type"].text();
        if (type == "log" || type == "error" || event["entity"].text() == session_->watched()) {
            noteEvent(event);
        }
    }
}

void LiveRun::noteEvent(Json event) {
    if (events_.size() < kMostEventsInFrame) {
        events_.push_back({tick(), std::move(event)});
    }
}

void LiveRun::send(Json command) {
    if (session_) {
        session_->send(std::move(command));
        leaveNodeStep();
    }
}

void LiveRun::setKey(const std::string& key, bool down) {
    sim::HeldKeys keys = keys_;
    if (down) {
        keys.insert(key);
    } else {
        keys.erase(key);
    }
    // Looking at the past must not change it by a slip of a finger, nor by the Shift or Escape of a command.
    const bool isPast = session_ && tick() < session_->lastTick();
    if (!down || !isPast || (isPlaying() && key != "shift" && key != "escape")) {
        changeKeys(keys);
    }
}

void LiveRun::releaseKeys() {
    changeKeys({});
}

void LiveRun::changeKeys(const sim::HeldKeys& keys) {
    if (std::exchange(keys_, keys) != keys && session_ && (isPlaying() || tick() == session_->lastTick())) {
        session_->setKeys(keys);
    }
}

void LiveRun::dropLaterInputs() {
    if (session_) {
        session_->dropLaterInputs();
        leaveNodeStep();
    }
}

void LiveRun::setLeafResult(const std::string& file, const std::string& id, Status result) {
    if (!isSandbox()) {
        return;
    }
    const Program program = roles_.programs().at(sim::kSandboxAgent);
    for (const NodeIndex node : debug::usesOf(program, file, id)) {
        send(sim::sandboxCommand(program.nodePath(node), result));
    }
}

} // namespace copse::editor
