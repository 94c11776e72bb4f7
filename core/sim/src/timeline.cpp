#include <copse/sim/timeline.h>

#include <algorithm>
#include <cmath>

namespace copse::sim {
namespace {

/// So many programs may wait for their owner's idle time. Beyond that, each input frees one.
constexpr std::size_t kMostDropped = 8;

/// A generous guess. An edit keeps its whole program alive, with the documents behind it.
std::size_t bytesOf(const UserInput& input) {
    constexpr std::size_t kSmall = 256;
    constexpr std::size_t kForEachMember = 128;
    constexpr std::size_t kForEachNode = 1536;
    constexpr std::size_t kForTypes = 64 << 10U;
    if (const auto* change = std::get_if<TreeChange>(&input)) {
        return kForTypes + (change->program.nodes().size() * kForEachNode);
    }
    const auto* command = std::get_if<Command>(&input);
    return kSmall + (command != nullptr ? command->json.members().size() * kForEachMember : kSmall);
}

} // namespace

Timeline::Timeline(const Simulation& start, std::size_t memoryLimit) : limit_(memoryLimit) {
    keep(start);
}

void Timeline::restore(Simulation& simulation, Tick tick, const debug::ObserverFilter& observers) const {
    simulation.restore(snapshots_.at(snapshotFor(tick)));
    catchUp(simulation, observers);
}

void Timeline::runTick(Simulation& simulation, const debug::ObserverFilter& observers) {
    releaseOneProgram();
    simulation.step(observers);
    const Tick tick = simulation.tick();
    last_ = std::max(last_, tick);
    // One that was thinned out is taken again, since whoever passes by is likely to come back.
    if (tick % kTicksBetweenSnapshots == 0 && !snapshots_.contains(tick)) {
        keep(simulation);
        thin(tick);
    }
}

void Timeline::catchUp(Simulation& simulation, const debug::ObserverFilter& observers) const {
    for (const TimedInput& due : std::ranges::equal_range(inputs_, simulation.tick() + 1, {}, &TimedInput::tick)) {
        simulation.apply(due.input, observers);
    }
}

Problems Timeline::give(Simulation& simulation, UserInput input, const debug::ObserverFilter& observers) {
    const Tick next = simulation.tick() + 1;
    if (dropped_.size() > kMostDropped) {
        releaseOneProgram();
    }
    cutAfter(simulation.tick());
    Problems warnings = simulation.apply(input, observers);
    inputBytes_ += bytesOf(input);
    inputs_.insert(std::ranges::upper_bound(inputs_, next, {}, &TimedInput::tick), {next, std::move(input)});
    forgetStart(simulation);
    thin(simulation.tick());
    return warnings;
}

template <class Test>
void Timeline::dropInputs(const Test& test) {
    std::erase_if(inputs_, [&](const TimedInput& timed) {
        const bool goes = test(timed);
        inputBytes_ -= goes ? bytesOf(timed.input) : 0;
        if (const auto* change = goes ? std::get_if<TreeChange>(&timed.input) : nullptr) {
            dropped_.push_back(change->program);
        }
        return goes;
    });
}

void Timeline::releaseOneProgram() {
    if (!dropped_.empty()) {
        dropped_.pop_back();
    }
}

void Timeline::cutAfter(Tick tick) {
    if (tick >= last_) {
        return;
    }
    last_ = tick;
    while (snapshots_.rbegin()->first > tick) {
        drop(std::prev(snapshots_.end()));
    }
    dropInputs([tick](const TimedInput& timed) {
        return timed.tick > tick + 1 && std::holds_alternative<TreeChange>(timed.input);
    });
}

void Timeline::dropInputsAfter(Tick tick) {
    cutAfter(tick);
    dropInputs([tick](const TimedInput& timed) { return timed.tick > tick + 1; });
}

void Timeline::foretell(const std::vector<TimedInput>& inputs, Tick last) {
    for (const TimedInput& timed : inputs) {
        inputBytes_ += bytesOf(inputs_.emplace_back(timed).input);
    }
    last_ = last;
}

void Timeline::keep(const Simulation& simulation) {
    snapshotBytes_ += snapshots_.emplace(simulation.tick(), simulation.snapshot()).first->second.memoryUse();
}

void Timeline::drop(Snapshots::const_iterator snapshot) {
    snapshotBytes_ -= snapshot->second.memoryUse();
    snapshots_.erase(snapshot);
}

/// Gaps grow with the square root of their distance from the present: near ticks stay quick to reach, and far ones
/// bearable. The first and the last always stay.
void Timeline::thin(Tick present) {
    while (memoryUse() > limit_ && snapshots_.size() > 2) {
        auto leastMissed = snapshots_.cend();
        double leastLoss = 0;
        for (auto each = std::next(snapshots_.cbegin()); std::next(each) != snapshots_.cend(); ++each) {
            const auto gap = static_cast<double>(std::next(each)->first - std::prev(each)->first);
            const double loss = gap / std::sqrt(static_cast<double>(std::abs(present - each->first) + 1));
            if (leastMissed == snapshots_.cend() || loss < leastLoss) {
                leastMissed = each;
                leastLoss = loss;
            }
        }
        drop(leastMissed);
    }
}

void Timeline::forgetStart(const Simulation& present) {
    while (inputBytes_ > limit_ / 2 && !inputs_.empty() && inputs_.front().tick <= present.tick() + 1) {
        isWhole_ = false;
        const auto next = snapshots_.lower_bound(inputs_.front().tick);
        const bool startsNow = next == snapshots_.end();
        const Tick lastDropped = startsNow ? present.tick() + 1 : next->first;
        while (snapshots_.begin() != next) {
            drop(snapshots_.begin());
        }
        dropInputs([lastDropped](const TimedInput& timed) { return timed.tick <= lastDropped; });
        if (startsNow) {
            keep(present); // With this tick's inputs in it, since they are gone.
        }
    }
}

} // namespace copse::sim
