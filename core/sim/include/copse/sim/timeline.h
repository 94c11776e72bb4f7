#pragma once

#include <copse/sim/simulation.h>

#include <deque>
#include <map>

namespace copse::sim {

using debug::Tick;

/// One run of a world, as its inputs and enough snapshots to reach any tick soon. It moves that simulation along,
/// and has no present of its own.
///
/// A simulation that is "at" a tick has also had the inputs that came before the next one.
class Timeline {
public:
    static constexpr Tick kTicksBetweenSnapshots = 64;

    /// Over its limit, it thins out snapshots. If inputs take half of the limit, it forgets the start of the run.
    Timeline(const Simulation& start, std::size_t memoryLimit);

    [[nodiscard]] Tick first() const { return snapshots_.begin()->first; }
    [[nodiscard]] Tick last() const { return last_; }
    /// Whether it still knows all that has happened since the world began.
    [[nodiscard]] bool isWhole() const { return isWhole_; }
    /// In order. Some may lie beyond the last tick.
    [[nodiscard]] const std::deque<TimedInput>& inputs() const { return inputs_; }
    /// As they were before any input.
    [[nodiscard]] const Programs& firstPrograms() const { return snapshots_.begin()->second.state.programs; }

    /// The latest tick, up to this one, that has a snapshot.
    [[nodiscard]] Tick snapshotFor(Tick tick) const { return std::prev(snapshots_.upper_bound(tick))->first; }
    /// Takes the simulation to that snapshot.
    void restore(Simulation& simulation, Tick tick, const debug::ObserverFilter& observers = {}) const;
    /// Runs the next tick. Follow it with `catchUp`.
    void runTick(Simulation& simulation, const debug::ObserverFilter& observers = {});
    /// Applies the inputs that came before the next tick.
    void catchUp(Simulation& simulation, const debug::ObserverFilter& observers = {}) const;

    /// Applies an input, notes it, and gives its warnings. The simulation's tick becomes the last.
    Problems give(Simulation& simulation, UserInput input, const debug::ObserverFilter& observers = {});
    /// Frees the program of one edit that has been dropped, if there is any. Each tick does so too.
    void releaseOneProgram();
    void dropInputsAfter(Tick tick);
    /// Takes a run that is known only by its inputs.
    void foretell(const std::vector<TimedInput>& inputs, Tick last);

    [[nodiscard]] std::size_t memoryUse() const { return snapshotBytes_ + inputBytes_; }
    [[nodiscard]] std::size_t snapshotCount() const { return snapshots_.size(); }

private:
    /// Each is taken right after its tick, before any input.
    using Snapshots = std::map<Tick, Simulation::Snapshot>;

    /// Makes a tick the last. Later inputs stay, so that the same things happen again, but for changes of tree.
    void cutAfter(Tick tick);

    void keep(const Simulation& simulation);
    void drop(Snapshots::const_iterator snapshot);
    template <class Test>
    void dropInputs(const Test& test);
    void thin(Tick present);
    void forgetStart(const Simulation& present);

    std::size_t limit_;
    Snapshots snapshots_;
    std::deque<TimedInput> inputs_;
    /// Freeing large programs would hold up an edit, so they go one at a time, later.
    std::vector<Program> dropped_;
    Tick last_ = 0;
    bool isWhole_ = true;
    std::size_t snapshotBytes_ = 0;
    std::size_t inputBytes_ = 0;
};

} // namespace copse::sim
