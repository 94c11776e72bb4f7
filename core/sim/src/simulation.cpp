#include <copse/sim/simulation.h>

#include "world_host.h"

#include <copse/base/values.h>
#include <copse/json/literals.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace copse::sim {

/// While it lives, the world traces as the filter asks, and with the results that are forced.
class Simulation::TracingScope final : debug::Observer, Tracer {
public:
    TracingScope(const Simulation& simulation, const debug::ObserverFilter& observers)
        : simulation_(&simulation), observers_(observers) {
        simulation.host_->setObservers(simulation.state_.forces.empty() ? observers : debug::ObserverFilter{this});
    }
    TracingScope(const TracingScope&) = delete;
    TracingScope& operator=(const TracingScope&) = delete;
    ~TracingScope() override { simulation_->host_->setObservers({}); }

private:
    Tracer* tracerFor(std::string_view id, const AgentBase& agent) override {
        inner_ = observers_.tracerFor(id, agent);
        results_ = simulation_->forcedIn(id, agent.program());
        forced = results_;
        wantsDetails = inner_ != nullptr && inner_->wantsDetails;
        tallies = inner_ != nullptr ? inner_->tallies : nullptr;
        filter = inner_ != nullptr ? inner_->filter : nullptr;
        return results_.empty() ? inner_ : this;
    }
    void onEvent(const TraceEvent& event) noexcept override {
        if (inner_ != nullptr) {
            inner_->onEvent(event);
        }
    }
    void onDetail(const TraceDetail& detail) noexcept override { inner_->onDetail(detail); }

    const Simulation* simulation_;
    debug::ObserverFilter observers_;
    Tracer* inner_ = nullptr;
    std::vector<ForcedResult> results_;
};

std::string hexText(std::uint64_t number, std::size_t digits) {
    std::array<char, 16> buffer{};
    const std::string text(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, 16).ptr);
    return std::string(digits - std::min(text.size(), digits), '0') + text;
}

Simulation::Simulation(const Setup& setup, const Programs& programs, std::uint64_t seed)
    : state_{setup.scenario, setup.type, programs},
      host_(setup.startGame ? setup.startGame(programs, seed) : hostWorld(setup, programs, seed)) {}

void Simulation::restore(const Snapshot& snapshot) {
    state_ = snapshot.state;
    host_->restore(snapshot.game);
}

Problems Simulation::apply(const UserInput& input, const debug::ObserverFilter& observers) {
    const TracingScope tracing(*this, observers);
    return std::visit([this](const auto& held) { return take(held); }, input);
}

void Simulation::step(const debug::ObserverFilter& observers) {
    const TracingScope tracing(*this, observers);
    ++state_.tick;
    const std::vector<ScriptStep>& script = state_.scenario->script;
    for (std::size_t& next = state_.nextScripted; next < script.size() && script[next].tick <= state_.tick; ++next) {
        host_->apply(script[next].command);
    }
    state_.events = host_->step();
}

Problems Simulation::take(const Command& command) {
    host_->apply(command.json);
    return {};
}

Problems Simulation::take(const Keys& keys) {
    if (state_.type->commandsFor) {
        for (const Json& command : state_.type->commandsFor(state_.keys, keys.held)) {
            host_->apply(command);
        }
    }
    state_.keys = keys.held;
    return {};
}

Problems Simulation::take(const TreeChange& change) {
    return host_->changeTree(std::exchange(state_.programs.at(change.role), change.program), change);
}

Problems Simulation::take(const Poke& poke) {
    const AgentBase* agent = host_->agent(poke.agent);
    const std::optional<KeyPosition> key = agent != nullptr ? agent->program().findKey(poke.key) : std::nullopt;
    if (const auto value = key ? readQuietly(poke.value, typeToSet(agent->program().keys()[*key].type)) : std::nullopt;
        key && value) {
        host_->poke(poke.agent, *key, *value);
    }
    return {};
}

Problems Simulation::take(const Force& force) {
    std::erase_if(state_.forces,
                  [&](const Force& each) { return each.agent == force.agent && each.node == force.node; });
    if (force.result) {
        state_.forces.push_back(force);
    }
    return {};
}

std::vector<ForcedResult> Simulation::forcedIn(std::string_view agent, const Program& program) const {
    std::vector<ForcedResult> results;
    for (const Force& force : state_.forces) {
        if (const auto node = force.agent == agent ? program.findNode(force.node) : std::nullopt) {
            results.push_back({*node, force.result == Status::Success});
        }
    }
    return results;
}

std::size_t Simulation::Snapshot::memoryUse() const {
    constexpr std::size_t kEachEntry = 128;
    std::size_t entries = state.programs.size() + state.keys.size() + (2 * state.forces.size());
    for (const Json& event : state.events) {
        entries += 1 + event.members().size();
    }
    return sizeof(Snapshot) + (entries * kEachEntry) + game.bytes;
}

Json Simulation::measurements() const {
    Json all = Json::object();
    for (const Json metrics = host_->metrics(); const JsonMember& metric : metrics.members()) {
        all.set(metric.key, host_->measure(metric.key));
    }
    return all;
}

Json Simulation::state() const {
    Json state = Json::object({{"tick", tick()}, {"hash", hashText()}});
    host_->describe(state);
    state.set("events", events());
    return state;
}

} // namespace copse::sim
