#pragma once

#include <copse/debug/target.h>
#include <copse/sim/recording.h>

namespace copse::sim {

/// A world under the debugger: it can be rewound, changed, and played on from there.
class Session final : public debug::Target {
public:
    static constexpr std::size_t kUsualMemoryLimit = std::size_t{256} << 20U;

    Session(Setup setup, const Programs& programs, std::uint64_t seed, std::size_t memoryLimit = kUsualMemoryLimit);
    explicit Session(const Recording& recording, std::size_t memoryLimit = kUsualMemoryLimit);

    [[nodiscard]] bool canRewind() const override { return true; }
    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] int ticksPerSecond() const override { return setup_.type->ticksPerSecond; }
    [[nodiscard]] Tick tick() const override { return now_.tick(); }
    [[nodiscard]] Tick firstTick() const override { return timeline_.first(); }
    [[nodiscard]] Tick lastTick() const override { return timeline_.last(); }
    std::optional<debug::Hit> step() override;
    void seek(Tick tick) override;

    [[nodiscard]] std::vector<debug::AgentInfo> agents() const override;
    [[nodiscard]] const std::string& watched() const override { return probe_.watched(); }
    void watch(const std::string& agent) override;
    void setTraceLevel(debug::TraceLevel traceLevel) override;
    [[nodiscard]] const debug::Crowd& crowd() const override { return probe_.crowd(); }
    void clearTallies() override { probe_.crowd().clearTallies(); }

    [[nodiscard]] std::optional<State> state() const override;
    [[nodiscard]] const debug::TickTrace& trace() const override { return trace_; }
    [[nodiscard]] const debug::History& history() const override { return history_; }
    bool fillHistory(Tick near) override;

    void setBreakpoints(std::vector<debug::Breakpoint> breakpoints) override;
    [[nodiscard]] std::size_t futureCount() const override { return futureCount_; }
    bool poke(KeyPosition key, const Value& value) override;
    void force(NodeIndex node, std::optional<Status> result) override;
    void setTree(const std::string& role, const Program& program, bool restarts) override;

    [[nodiscard]] std::string nameOf(Entity entity) const override { return now_.game().nameOf(entity); }
    [[nodiscard]] std::optional<Entity> entityNamed(std::string_view name) const override {
        return now_.game().entityNamed(name);
    }

    [[nodiscard]] const Simulation& simulation() const { return now_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }

    void send(Json command);
    /// Whoever takes the keyboard in the past takes over: the inputs that were to come are dropped.
    void setKeys(HeldKeys keys);
    [[nodiscard]] bool hasLaterInputs() const;
    /// Starts a new future in which nobody does anything.
    void dropLaterInputs();

    /// Whether at this tick a role runs another tree than the one that it was given last.
    [[nodiscard]] bool runsEarlierTrees() const { return now_.programs() != latest_; }
    /// If so, starts a new future with the latest ones.
    void adoptLatestTrees();
    /// Whether an edit that was made in the past is not part of the run yet.
    [[nodiscard]] bool hasWaitingEdit() const { return latest_ != atLastTick_; }
    /// Lets steps replay the past, even though an edit is waiting.
    void keepEarlierTrees() { hasUnusedEdit_ = false; }
    /// Call when idle after an edit.
    void releaseOneProgram() { timeline_.releaseOneProgram(); }
    /// What the edits that have joined the run since the last call could not keep. A replay adds nothing.
    [[nodiscard]] Problems takeReloadWarnings() { return std::exchange(reloadWarnings_, {}); }

    /// Of a recording: the first tick that has run differently here.
    [[nodiscard]] std::optional<Tick> divergence() const { return divergence_; }
    /// Replays the whole run to hash each tick. Gives nothing if the start has been forgotten, or if `goOn`, which is
    /// told each tick, calls it off.
    [[nodiscard]] std::optional<Recording> record(const std::function<bool(Tick)>& goOn = {}) const;

private:
    /// Runs through a gap in the history, a few ticks at a time. In between, the game goes back to the present.
    struct Filler {
        debug::Probe probe{false};
        std::optional<Simulation::Snapshot> reached;
        Tick gap = 0;
    };

    /// Runs a tick, and gives its trace. Breakpoints count only if there is somewhere to put a hit.
    debug::TickTrace advance(debug::Probe& probe, std::optional<debug::Hit>* hit = nullptr);
    /// Goes to a tick from a little before it, tracing afresh.
    void retrace(Tick tick);
    /// Traces this tick again, for another agent, and keeps the counts.
    void lookAgain();
    /// Nothing if there is no gap to fill.
    [[nodiscard]] std::optional<Tick> gapToFill(Tick near) const;
    void verify();
    void give(UserInput input);
    void giveWithLatestTrees(UserInput input);
    void noteAgents() const;

    Setup setup_;
    std::uint64_t seed_;
    Simulation now_;
    Timeline timeline_;
    debug::Probe probe_;
    debug::TickTrace trace_;
    debug::History history_;
    Filler filler_;

    std::size_t futureCount_ = 1;
    Programs latest_;
    Programs atLastTick_;
    std::set<std::string> rolesToRestart_;
    bool hasUnusedEdit_ = false;
    Problems reloadWarnings_;
    std::vector<std::uint32_t> expectedHashes_;
    Tick verified_ = -1;
    std::optional<Tick> divergence_;
    /// Each with a tick at which it was seen. Looking costs too much for every tick.
    mutable std::map<std::string, debug::AgentInfo> seen_;
};

} // namespace copse::sim
