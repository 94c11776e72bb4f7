#pragma once

#include "debug/activity.h"
#include "document/workspace.h"

#include <copse/sim/simulation.h>

#include <QElapsedTimer>
#include <QTimer>

#include <optional>
#include <set>

namespace copse::editor {

struct TimedEvent {
    std::int64_t tick = 0;
    Json event;
};

/// A world that runs the workspace's trees as they are edited, and the one agent that is watched in it.
class LiveRun : public QObject {
    Q_OBJECT

public:
    explicit LiveRun(Workspace& workspace);

    void load(sim::Setup setup);
    /// Gives a role another tree file.
    void assignTree(const std::string& role, const std::string& path);

    // Both are null until a scenario is loaded.
    [[nodiscard]] const sim::Setup* setup() const { return setup_ ? &*setup_ : nullptr; }
    [[nodiscard]] const sim::Simulation* simulation() const { return simulation_ ? &*simulation_ : nullptr; }

    /// The roles' trees and their subtrees.
    [[nodiscard]] const std::set<std::string>& trees() const { return trees_; }
    /// While these hold an error, the last good trees go on running.
    [[nodiscard]] const Problems& problems() const { return problems_; }
    /// Whether some role has had no good tree yet, and so stands still.
    [[nodiscard]] bool hasIdleRole() const { return !idleRoles_.empty(); }

    [[nodiscard]] bool isPlaying() const { return timer_.isActive(); }
    void setPlaying(bool playing);
    [[nodiscard]] double speed() const { return speed_; }
    void setSpeed(double speed) { speed_ = speed; }
    /// Pauses, and runs one tick.
    void step();
    /// Back to tick 0, with the trees as they are now.
    void reset();

    /// One frame of play that covers this much real time. While playing, a timer calls it.
    void advance(double seconds);
    /// How far real time is from the last tick to the next, from 0 to 1; 1 when paused.
    [[nodiscard]] double progress() const { return isPlaying() ? ticksOwed_ : 1; }
    /// Runs ticks at once, as if they had been played.
    void runTicks(std::int64_t count);

    [[nodiscard]] const std::string& watched() const { return watched_; }
    void watch(const std::string& agent);
    [[nodiscard]] const AgentBase* watchedAgent() const;
    /// The world's first role if no agent is watched, and empty if there is no world.
    [[nodiscard]] std::string watchedRole() const;
    [[nodiscard]] const Activity& activity() const { return activity_; }

    /// Gives the world a command, such as one from a mouse tool.
    void send(Json command);
    void setKey(const std::string& key, bool down);
    void releaseKeys();

signals:
    /// The world started over, perhaps as another scenario.
    void restarted();
    /// Something to show changed: at most once a frame.
    void advanced();
    /// A frame went by between two ticks.
    void progressed();
    void playingChanged();
    void watchChanged();
    /// The trees were compiled again, with or without success.
    void recompiled();
    /// The logs and errors of all agents, and the watched one's other events.
    void happened(const std::vector<copse::editor::TimedEvent>& events);

private:
    /// What came of compiling a role's tree last.
    struct Build {
        Reach reached;
        Problems problems;
    };

    void onSourceChanged(const std::string& source);
    void build(const std::string& role, const std::string& path);
    void announceBuilds();
    void onTreeMoved(const std::string& from, const std::string& to);
    void tick(double realSeconds);
    void finishFrame();
    void changeKeys(const sim::HeldKeys& keys);

    Workspace* workspace_;
    std::optional<sim::Setup> setup_;
    std::optional<sim::Simulation> simulation_;
    sim::Programs programs_;
    std::map<std::string, Build> builds_;
    std::set<std::string> idleRoles_;
    std::set<std::string> reassignedRoles_; ///< Their next good tree is another one, not an edit of the last.
    std::set<std::string> trees_;
    Problems problems_;

    std::string watched_;
    Activity activity_;
    std::vector<TimedEvent> events_;
    sim::HeldKeys keys_;

    QTimer timer_;
    QElapsedTimer sinceFrame_;
    double speed_ = 1;
    double ticksOwed_ = 0;
};

} // namespace copse::editor
