#include "world_driver.h"

#include "document/text.h"
#include "trace_log.h"

#include <algorithm>
#include <cmath>
#include <copse/base/messages.h>

namespace copse::editor {

WorldDriver::WorldDriver(LiveRun& run) : run_(&run) {
    timer_.setTimerType(Qt::PreciseTimer);
    QObject::connect(&timer_, &QTimer::timeout, run_, [this] { playFrame(); });
}

sim::Session& WorldDriver::open(bool playing) {
    session_ = std::make_unique<sim::Session>(setup(), latestPrograms(), setup().scenario->seed);
    if (playing) {
        startTimer();
    }
    return *session_;
}

sim::Session& WorldDriver::open(sim::Recording recording) {
    session_ = std::make_unique<sim::Session>(recording);
    session_->seek(recording.shownTick);
    recording_ = std::move(recording);
    return *session_;
}

void WorldDriver::reset() {
    if (isUneditedRecording()) {
        const bool wasPlaying = isPlaying();
        run_->seek(0);
        run_->setPlaying(wasPlaying);
        return;
    }
    if (picture() != nullptr && session_->lastTick() > 0 &&
        std::ranges::any_of(
            recorded(), [](const sim::TimedInput& each) { return std::holds_alternative<sim::Command>(each.input); })) {
        emit run_->told(QObject::tr("The world has started again. Painted walls stay; to keep all that you did in a "
                                    "run, use Run > Save Play as Scenario."));
    }
    const std::string agent = run_->watched();
    run_->attach(nullptr);
    recording_.reset();
    session_ = std::make_unique<sim::Session>(setup(), latestPrograms(), seed());
    ticksOwed_ = 0;
    keys_.clear(); // The Shift of the reset shortcut must not count as playing.
    run_->restartWith(*session_, agent);
}

QString WorldDriver::divergence() const {
    const std::optional<Tick> tick = session_->divergence();
    return tick && recording_ ? asSentence(sim::describeDivergence(*recording_, *tick)) : QString();
}

std::vector<Program> WorldDriver::programsInView() const {
    std::vector<Program> programs;
    for (const auto& [role, program] : session_->simulation().programs()) {
        programs.push_back(program);
    }
    return programs;
}

void WorldDriver::setTree(const std::string& role, const Program& program, bool restarts) {
    wasEdited_ = true;
    const bool hadStart = session_->firstTick() == 0;
    session_->setTree(role, program, restarts);
    tellOfLostValues();
    tellIfStartIsGone(hadStart);
    QTimer::singleShot(0, &timer_, [this] { session_->releaseOneProgram(); }); // Once the edit has been painted.
}

void WorldDriver::tellOfLostValues() {
    const Problems warnings = session_->takeReloadWarnings();
    if (warnings.empty()) {
        return;
    }
    std::vector<TimedEvent> lines;
    for (const Problem& warning : warnings) {
        lines.push_back(
            {session_->tick(), Json::object({{"type", "log"}, {"message", "After an edit, " + warning.message}})});
    }
    emit run_->happened(lines);
    emit run_->told(asSentence("in this run, " + summaryOf(warnings)));
}

void WorldDriver::tellIfStartIsGone(bool hadStart) const {
    if (hadStart && session_->firstTick() > 0) {
        emit run_->told(QObject::tr("This run has had so many edits that its start has been dropped, to save memory. "
                                    "Reset it before you save a recording."));
    }
}

void WorldDriver::setPlaying(bool playing) {
    if (!playing) {
        timer_.stop();
        emit run_->playingChanged();
        return;
    }
    if (!isUneditedRecording()) {
        session_->adoptLatestTrees();
    }
    replay();
}

void WorldDriver::replay() {
    session_->keepEarlierTrees();
    startTimer();
    run_->leaveNodeStep();
    emit run_->playingChanged();
}

void WorldDriver::startTimer() {
    sinceFrame_.start();
    timer_.start(kFrameMilliseconds);
}

void WorldDriver::playFrame() {
    const auto secondsPassed = [this] { return static_cast<double>(sinceFrame_.nsecsElapsed()) / 1e9; };
    const double seconds = secondsPassed();
    sinceFrame_.restart();
    advance(std::min(seconds, kLongestFrameSeconds));
    if (timer_.isActive()) {
        timer_.start(std::max(1, static_cast<int>(std::ceil((secondsToNextFrame() - secondsPassed()) * 1000))));
    }
}

double WorldDriver::secondsToNextFrame() const {
    constexpr double kFrameSeconds = kFrameMilliseconds / 1000.0;
    const double toNextTick = (1 - ticksOwed_) / (session_->ticksPerSecond() * run_->speed());
    return toNextTick > kFrameSeconds && toNextTick < 1.25 * kFrameSeconds ? toNextTick : kFrameSeconds;
}

void WorldDriver::advance(double seconds) {
    const double ticksPerSecond = session_->ticksPerSecond() * run_->speed();
    ticksOwed_ += seconds * ticksPerSecond;
    if (ticksOwed_ < 1) {
        emit run_->progressed();
        return;
    }
    while (ticksOwed_ >= 1) {
        ticksOwed_ = run_->runTick(1 / ticksPerSecond) ? ticksOwed_ - 1 : 0;
        if (isPlaying() && recording_ && !wasEdited_ && session_->tick() == recording_->ticks()) {
            setPlaying(false);
            ticksOwed_ = 0;
        }
    }
    run_->finishFrame();
}

void WorldDriver::runTicks(Tick count) {
    for (Tick done = 0; done < count; ++done) {
        if (!run_->runTick(1.0 / session_->ticksPerSecond())) {
            break;
        }
    }
    run_->finishFrame();
}

void WorldDriver::onTick() {
    tellOfLostValues(); // An edit that was made in the past may have joined the run.
    // A key that was down when the known run ended has nobody's finger on it now.
    if (session_->tick() == session_->lastTick() && session_->simulation().keys() != keys_ && !hasLater()) {
        session_->setKeys(keys_);
    }
}

Json::Array WorldDriver::events() const {
    Json::Array shown;
    for (const Json& event : session_->simulation().events()) {
        const std::string& type = event["type"].text();
        if (type == "log" || type == "error" || event["entity"].text() == session_->watched()) {
            shown.push_back(event);
        }
    }
    std::ranges::move(logLinesOf(*run_, session_->trace(), false), std::back_inserter(shown));
    return shown;
}

void WorldDriver::send(Json command) {
    session_->send(std::move(command));
    run_->leaveNodeStep();
}

void WorldDriver::setKey(const std::string& key, bool down) {
    sim::HeldKeys keys = keys_;
    if (down) {
        keys.insert(key);
    } else {
        keys.erase(key);
    }
    // Looking at the past must not change it by a slip of a finger, nor by the Shift or Escape of a command.
    const bool isPast = session_->tick() < session_->lastTick();
    if (!down || !isPast || (isPlaying() && key != "shift" && key != "escape")) {
        changeKeys(keys);
    }
}

void WorldDriver::changeKeys(const sim::HeldKeys& keys) {
    if (keys == keys_) {
        return;
    }
    keys_ = keys;
    if (isPlaying() || session_->tick() == session_->lastTick()) {
        session_->setKeys(keys);
    }
}

void WorldDriver::dropLater() {
    session_->dropLaterInputs();
    run_->leaveNodeStep();
}

} // namespace copse::editor
