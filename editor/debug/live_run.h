#pragma once

#include "debug/debugger.h"
#include "debug/role_trees.h"

#include <copse/remote/game_address.h>
#include <copse/remote/protocol.h>
#include <copse/sim/session.h>

#include <QElapsedTimer>

namespace copse::editor {

class GameLink;

struct TimedEvent {
    Tick tick = 0;
    Json event;
};

/// Whatever runs the workspace's trees as they are edited: a built-in world, the sandbox, or a game.
class LiveRun : public Debugger {
    Q_OBJECT

public:
    explicit LiveRun(Workspace& workspace);
    ~LiveRun() override;

    void load(sim::Setup setup);
    /// Its last trees must be in the workspace, or on disk, at their paths.
    void load(sim::Recording recording);
    /// Waits for a game there, and follows it through its restarts.
    void attachToGame(remote::GameAddress address);
    /// Leaves nothing running.
    void unload();
    /// Gives a role another tree file.
    void assignTree(const std::string& role, const std::string& path) { roles_.assign(role, path); }

    [[nodiscard]] bool isLoaded() const { return session_ || game_; }
    /// Null unless it is a game.
    [[nodiscard]] GameLink* game() const { return game_.get(); }
    // These are null unless it is a world.
    [[nodiscard]] const sim::Setup* setup() const { return roles_.setup(); }
    [[nodiscard]] const sim::Session* session() const { return session_.get(); }
    [[nodiscard]] const sim::Simulation* simulation() const { return session_ ? &session_->simulation() : nullptr; }
    [[nodiscard]] bool isSandbox() const;
    /// Says where the recording that is open has run differently; empty if it has not.
    [[nodiscard]] QString divergence() const;

    [[nodiscard]] const Paths& trees() const override { return roles_.trees(); }
    /// The watched role's main tree; empty if there is none.
    [[nodiscard]] std::string watchedTree() const;
    /// What the agents ran at the tick in view.
    [[nodiscard]] std::vector<Program> programsInView() const;
    /// While these hold an error, the last good trees go on running.
    [[nodiscard]] const Problems& problems() const { return roles_.problems(); }
    /// Whether some role has had no good tree yet, and so stands still.
    [[nodiscard]] bool hasIdleRole() const { return roles_.hasIdleRole(); }
    /// The first role if no agent is watched, and empty if there is none.
    [[nodiscard]] std::string watchedRole() const;

    [[nodiscard]] Refusal refusalToChange() const override;
    [[nodiscard]] bool isPlaying() const override;
    /// In the past, it plays on with the trees as they are now, unless this is a recording that nobody has edited.
    /// A game goes on from its latest tick.
    void setPlaying(bool playing) override;
    /// Plays on with the trees that ran then.
    void replay();
    [[nodiscard]] bool isUneditedRecording() const { return recording_ && !wasEdited_; }
    [[nodiscard]] double speed() const { return speed_; }
    void setSpeed(double speed) { speed_ = speed; }
    /// Back to tick 0: of a new run with the trees as they are now, or of a recording that nobody has edited.
    void reset();

    /// One frame of play that covers this much real time. While playing, a timer calls it.
    void advance(double seconds);
    /// For a world. A frame waits for a tick that is nearly due: one that just missed it would show as a stutter.
    [[nodiscard]] double secondsToNextFrame() const;
    /// How far real time is from the last tick to the next, from 0 to 1; 1 when paused.
    [[nodiscard]] double progress() const { return isPlaying() ? ticksOwed_ : 1; }
    /// Runs ticks at once, as if they had been played.
    void runTicks(Tick count);

    /// Gives the world a command, such as one from a mouse tool.
    void send(Json command);
    void setKey(const std::string& key, bool down);
    void releaseKeys();
    void dropLaterInputs();
    /// In the sandbox: for every use of the file.
    void setLeafResult(const std::string& file, const std::string& id, Status result);

signals:
    /// The run started over, perhaps as another scenario or game, or as nothing.
    void restarted();
    /// A frame went by between two ticks.
    void progressed();
    /// The trees were compiled again, with or without success.
    void recompiled();
    /// The logs and errors of all agents, and the watched one's other events. A tick that is replayed has none.
    void happened(const std::vector<copse::editor::TimedEvent>& events);

    /// Something for the user to read in passing.
    void told(const QString& message);

private:
    void playFrame();
    void onTick() override;
    void noteEvent(Json event);
    void noteWorldEvents();
    void noteGameEvents();
    void followGame();
    void greetGame();
    /// Gives false if it hit a breakpoint.
    bool takeGameTick();
    void dropTarget();
    void start(std::unique_ptr<sim::Session> session, const std::string& agent);
    void changeKeys(const sim::HeldKeys& keys);

    Workspace* workspace_;
    RoleTrees roles_;
    std::unique_ptr<GameLink> game_;
    std::string agentInGame_; ///< To be watched again when the game restarts.
    bool gameWasPlaying_ = false;
    std::unique_ptr<sim::Session> session_;
    std::optional<sim::Recording> recording_;
    bool wasEdited_ = false;

    std::vector<TimedEvent> events_;
    Tick lastReported_ = 0;
    sim::HeldKeys keys_;

    QTimer gameTimer_;
    QTimer timer_;
    QElapsedTimer sinceFrame_;
    double speed_ = 1;
    double ticksOwed_ = 0;
};

} // namespace copse::editor
