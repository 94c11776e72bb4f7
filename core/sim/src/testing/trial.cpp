#include "testing/trial.h"

#include <algorithm>

namespace copse::sim {
namespace {

/// Counts what every node does, and tells judges of the nodes that they are about.
class Listener final : public debug::Observer, Tracer {
public:
    Listener(const Programs& programs, Tallies& counts) {
        for (const auto& [role, program] : programs) {
            counts[role].resize(program.nodes().size());
            troops_.push_back({role, &program, counts[role].data(), std::vector<EventMask>(program.nodes().size())});
        }
    }

    void enlist(Judge& judge) {
        for (Troop& troop : troops_) {
            if (const std::optional<NodeIndex> node = judge.nodeIn(*troop.program)) {
                troop.filter[*node] |= maskOf(judge.expectation().result);
                troop.judges.emplace_back(*node, &judge);
            }
        }
    }

private:
    struct Troop {
        std::string_view role;
        const Program* program = nullptr;
        NodeTally* tallies = nullptr;
        std::vector<EventMask> filter;
        std::vector<std::pair<NodeIndex, Judge*>> judges{};
    };

    Tracer* tracerFor(std::string_view id, const AgentBase& agent) override {
        const auto troop =
            std::ranges::find_if(troops_, [&](const Troop& each) { return *each.program == agent.program(); });
        if (troop == troops_.end()) {
            return nullptr;
        }
        troop_ = &*troop;
        agent_ = id;
        tallies = troop->tallies;
        filter = troop->filter.data();
        return this;
    }

    void onEvent(const TraceEvent& event) noexcept override {
        for (const auto& [node, judge] : troop_->judges) {
            if (node == event.node && judge->expectation().result == event.kind) {
                judge->onNodeEvent(agent_, troop_->role);
            }
        }
    }

    std::vector<Troop> troops_;
    const Troop* troop_ = nullptr;
    std::string agent_;
};

} // namespace

Trial runTrial(const Setup& setup, const Programs& programs, std::uint64_t seed,
               std::span<const Expectation> expectations, const Workers& workers, std::int64_t lastTick) {
    Trial trial{std::vector<Verdict>(expectations.size()), {}};
    Simulation simulation(setup, programs, seed);
    Listener listener(programs, trial.tallies);
    std::vector<std::pair<std::unique_ptr<Judge>, Verdict*>> judges;
    for (std::size_t index = 0; index < expectations.size(); ++index) {
        if (!expectations[index].seeds.contains(seed)) {
            continue;
        }
        std::unique_ptr<Judge> judge = judgeFor(expectations[index]);
        if (std::optional<std::string> unfit = judge->prepare(simulation)) {
            trial.verdicts[index].breach = {std::move(*unfit)};
            continue;
        }
        listener.enlist(*judge);
        lastTick = std::max(lastTick, expectations[index].by);
        judges.emplace_back(std::move(judge), &trial.verdicts[index]);
    }
    while (simulation.tick() < lastTick && !workers.isCancelled()) {
        simulation.step({&listener});
        for (const auto& [judge, verdict] : judges) {
            if (!verdict->breach && simulation.tick() <= judge->expectation().by) {
                verdict->breach = judge->review(simulation);
                verdict->measurement = judge->measurement();
            }
        }
    }
    return trial;
}

} // namespace copse::sim
