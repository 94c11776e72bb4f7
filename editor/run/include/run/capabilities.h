#pragma once

// What a run may be able to do, beyond being debugged. Views ask LiveRun for these, never what kind of run it is.

#include <copse/sim/sandbox.h>
#include <copse/sim/session.h>

#include <QString>

namespace copse::editor {

/// The editor keeps the run's time, and so can start it over, run it at any speed, and play on from its past.
class Playback {
public:
    virtual ~Playback() = default;

    [[nodiscard]] virtual const sim::Setup& setup() const = 0;
    [[nodiscard]] virtual std::uint64_t seed() const = 0;
    /// Back to tick 0: of a new run with the trees as they are now, or of a recording that nobody has edited.
    virtual void reset() = 0;

    /// One frame of play that covers this much real time. While playing, a timer calls it.
    virtual void advance(double seconds) = 0;
    /// Runs ticks at once, as if they had been played.
    virtual void runTicks(debug::Tick count) = 0;
    /// A frame waits for a tick that is nearly due: one that just missed it would show as a stutter.
    [[nodiscard]] virtual double secondsToNextFrame() const = 0;
    /// How far real time is from the last tick to the next, from 0 to 1; 1 when paused.
    [[nodiscard]] virtual double progress() const = 0;

    /// Whether the tick in view ran trees that have been edited since.
    [[nodiscard]] virtual bool runsEarlierTrees() const = 0;
    /// Plays on with the trees that ran then.
    virtual void replay() = 0;
    [[nodiscard]] virtual bool isUneditedRecording() const = 0;
    /// Says where the recording that is open has run differently; empty if it has not.
    [[nodiscard]] virtual QString divergence() const = 0;
};

/// The user can play the run, and it remembers what they did.
class Inputs {
public:
    virtual ~Inputs() = default;

    /// Gives the world a command, such as one from a mouse tool.
    virtual void send(Json command) = 0;
    virtual void setKey(const std::string& key, bool down) = 0;
    virtual void releaseKeys() = 0;

    [[nodiscard]] virtual const std::deque<sim::TimedInput>& recorded() const = 0;
    /// Of ticks after the one in view.
    [[nodiscard]] virtual bool hasLater() const = 0;
    virtual void dropLater() = 0;
};

/// The run has no game, so the user says what the game's leaves give.
class StandIns {
public:
    virtual ~StandIns() = default;

    /// Whether they stand in for the leaves of this version of the tree.
    [[nodiscard]] virtual bool areFor(const Program& program) const = 0;
    [[nodiscard]] virtual Status resultOf(NodeIndex leaf) const = 0;
    /// For every use of the file.
    virtual void setResult(const std::string& file, const std::string& id, Status result) = 0;
    /// The run up to the tick in view.
    [[nodiscard]] virtual sim::SandboxScript script() const = 0;
};

} // namespace copse::editor
