#pragma once

#include "run/live_run.h"
#include "run_driver.h"

#include <QElapsedTimer>
#include <QTimer>

namespace copse::editor {

/// Plays a world in this process. Call one of the `open` functions first, once the run has loaded its roles.
class WorldDriver : public RunDriver, public Playback, public Inputs {
public:
    explicit WorldDriver(LiveRun& run);

    sim::Session& open(bool playing);
    sim::Session& open(sim::Recording recording);

    [[nodiscard]] bool isPlaying() const override { return timer_.isActive(); }
    void setPlaying(bool playing) override;
    [[nodiscard]] std::vector<Program> programsInView() const override;
    void setTree(const std::string& role, const Program& program, bool restarts) override;
    void onTick() override;
    [[nodiscard]] Json::Array events() const override;

    [[nodiscard]] const debug::Picture* picture() const override { return &session_->simulation().world(); }
    [[nodiscard]] const sim::Setup* scenario() const override { return &setup(); }
    [[nodiscard]] const sim::Session* recorder() const override { return session_.get(); }
    [[nodiscard]] Playback* playback() override { return this; }
    [[nodiscard]] Inputs* inputs() override { return this; }

    [[nodiscard]] const sim::Setup& setup() const override { return *run_->roles_.setup(); }
    [[nodiscard]] std::uint64_t seed() const override { return session_->seed(); }
    void reset() override;
    void advance(double seconds) override;
    void runTicks(Tick count) override;
    [[nodiscard]] double secondsToNextFrame() const override;
    [[nodiscard]] double progress() const override { return isPlaying() ? ticksOwed_ : 1; }
    [[nodiscard]] bool runsEarlierTrees() const override { return session_->runsEarlierTrees(); }
    void replay() override;
    [[nodiscard]] bool isUneditedRecording() const override { return recording_ && !wasEdited_; }
    [[nodiscard]] QString divergence() const override;

    void send(Json command) override;
    void setKey(const std::string& key, bool down) override;
    void releaseKeys() override { changeKeys({}); }
    [[nodiscard]] const std::deque<sim::TimedInput>& recorded() const override { return session_->timeline().inputs(); }
    [[nodiscard]] bool hasLater() const override { return session_->hasLaterInputs(); }
    void dropLater() override;

protected:
    [[nodiscard]] const sim::Programs& latestPrograms() const { return run_->roles_.programs(); }

private:
    void tellIfStartIsGone(bool hadStart) const;
    void tellOfLostValues();
    void startTimer();
    void playFrame();
    void changeKeys(const sim::HeldKeys& keys);

    LiveRun* run_;
    std::unique_ptr<sim::Session> session_;
    std::optional<sim::Recording> recording_;
    bool wasEdited_ = false;
    sim::HeldKeys keys_;
    QTimer timer_;
    QElapsedTimer sinceFrame_;
    double ticksOwed_ = 0;
};

} // namespace copse::editor
