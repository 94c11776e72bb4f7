#pragma once

#include "document/workspace.h"
#include "run/activity.h"
#include "run/breakpoint_list.h"

#include <QTimer>

namespace copse::editor {

/// How often a view that is costly to fill follows a run that is playing.
inline constexpr int kSlowRefreshMilliseconds = 250;

/// What the views show of a debug target, and what they do to it. It knows nothing of the kind of target.
class Debugger : public QObject {
    Q_OBJECT

public:
    /// How much a single step ages earlier results: enough to tell them from this tick's.
    static constexpr double kStepSeconds = 0.4;

    /// Null if there is none.
    [[nodiscard]] const debug::Target* target() const { return target_; }
    [[nodiscard]] Tick tick() const { return target_ != nullptr ? target_->tick() : 0; }
    /// The files that the target's agents run.
    [[nodiscard]] virtual const Paths& trees() const = 0;

    [[nodiscard]] virtual bool isPlaying() const = 0;
    virtual void setPlaying(bool playing) = 0;
    // These all pause.
    void step();
    void seek(Tick tick);
    /// To the next or previous node that did something, in this tick or the neighbouring one.
    void stepNode(bool forwards);
    /// To the nearest tick on which a node started. False if there is none.
    bool seekRunOf(const std::string& file, const std::string& id, bool forwards);
    /// While stepping node by node: which stop of the tick this is, from 0, and how many there are.
    [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> nodeStep() const;

    [[nodiscard]] std::string watched() const { return target_ != nullptr ? target_->watched() : std::string(); }
    /// Goes to a tick at which the agent is there, if it is not there now.
    void watch(const std::string& agent);
    [[nodiscard]] const std::vector<debug::AgentInfo>& agents() const { return agents_; }
    /// The watched agent, with its values as of any node step. Null if it is not there.
    [[nodiscard]] const debug::Target::State* state() const { return state_ ? &*state_ : nullptr; }
    [[nodiscard]] const Activity& activity() const { return activity_; }
    /// The node of the traced program that a card stands for. Of several uses, it is the one that was pointed at last,
    /// or else one that did something, or whose file ran.
    [[nodiscard]] std::optional<NodeIndex> tracedNode(const std::string& file, const std::string& id) const;
    /// On the watched agent; empty unless it is about the traced program. There must be a target.
    [[nodiscard]] debug::Crowd::Report tracedReport() const;
    /// The node of the traced program that best says what the agent is doing.
    [[nodiscard]] std::optional<NodeIndex> busyNode() const;
    /// The nodes of a program that a card stands for. Good until the next call.
    [[nodiscard]] const std::vector<NodeIndex>& usesOf(const Program& program, const std::string& file,
                                                       const std::string& id) const;
    /// The path by which a program knows a file, which may have been renamed since.
    [[nodiscard]] std::string pathIn(const Program& program, const std::string& file) const;
    /// The other way round.
    [[nodiscard]] std::string presentPathOf(std::string file) const;
    void pointAt(const Program& program, NodeIndex node);

    /// Why nothing can be poked or forced just now.
    [[nodiscard]] virtual Refusal refusalToChange() const = 0;
    /// Writes a key of the watched agent, from what the user typed.
    [[nodiscard]] Refusal poke(KeyPosition key, const QString& text);
    /// In every use of the file. Gives false if the watched agent has no such node.
    bool force(const std::string& file, const std::string& id, std::optional<Status> result);
    [[nodiscard]] BreakpointList& breakpoints() { return breakpoints_; }
    [[nodiscard]] const BreakpointList& breakpoints() const { return breakpoints_; }

    /// The crowd is traced as far as any view requests, and always if it is small and in this process.
    void requestTraceLevel(const QObject* view, debug::TraceLevel traceLevel);
    [[nodiscard]] bool showsHeat() const { return showsHeat_; }
    void setShowsHeat(bool shown);
    void clearTallies();
    /// The history is filled in for these ticks and for the last minute, since replaying a long run whole takes
    /// minutes.
    void showTicks(Tick first, Tick last);
    [[nodiscard]] bool isFillingHistory() const { return filling_.isActive(); }

signals:
    /// Something to show changed: at most once a frame.
    void advanced();
    void playingChanged();
    void watchChanged();
    /// More of the history is known.
    void historyGrew();
    /// The ticks after this one are no longer what happens.
    void forked(copse::debug::Tick tick);
    /// The user should be shown a node.
    void pointed(const std::string& file, const std::string& node);
    void stopped(const copse::debug::Breakpoint& breakpoint);

protected:
    explicit Debugger(Workspace& workspace);

    /// It must outlive its use here. With no `agent`, or one that it lacks, its first is watched.
    void attach(debug::Target* target, const std::string& agent = {});
    /// Gives false, having paused, if it hit a breakpoint. Call `finishFrame` after the last.
    bool runTick(double realSeconds);
    void finishFrame();
    /// After a change to the target, which a half-shown tick would hide. It also finishes the frame.
    void leaveNodeStep();
    /// Shows the tick in view afresh. Earlier results age as if each tick had taken this long.
    void recall(double secondsPerTick);
    /// Sends the target the breakpoints that are in its trees.
    void armBreakpoints();
    void fillHistorySoon() { filling_.start(); }
    /// Called after each tick that is run, not sought.
    virtual void onTick() {}

private:
    /// While stepping node by node, how many of the tick's events have happened.
    [[nodiscard]] std::optional<std::size_t> eventsShown() const;
    void showHit(const debug::Hit& hit);
    void showStop(std::size_t index);
    /// Nothing if all the history that is wanted is known.
    [[nodiscard]] std::optional<Tick> tickToFillAround() const;
    void fillHistory();
    void updateTraceLevel();

    debug::Target* target_ = nullptr;
    std::vector<debug::AgentInfo> agents_;
    std::optional<debug::Target::State> state_;
    Activity activity_;
    std::optional<std::size_t> stop_;     ///< Among the trace's stops.
    std::optional<Tick> awaitsStopAfter_; ///< A real game has been asked for a tick, to be shown node by node.
    std::string pointedPath_;
    // Why and the timeline ask for the same node again and again, and finding it reads the whole tree.
    struct Uses {
        std::weak_ptr<const detail::Code> program;
        std::string file;
        std::string id;
        std::vector<NodeIndex> nodes;
    };
    mutable std::vector<Uses> usesFound_;                    ///< Of one id, in each version of the tree.
    std::vector<std::pair<std::string, std::string>> moves_; ///< Of files, from and to, since the target was attached.
    std::size_t futureCount_ = 0;

    BreakpointList breakpoints_;
    std::vector<Breakpoint> armed_;
    std::optional<debug::Hit> hit_;
    std::map<const QObject*, debug::TraceLevel> requestedLevels_;
    bool showsHeat_ = false;
    QTimer filling_;
    std::pair<Tick, Tick> shownTicks_;
};

} // namespace copse::editor
