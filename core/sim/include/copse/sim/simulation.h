#pragma once

#include <copse/sim/setup.h>
#include <copse/sim/user_input.h>

#include <memory>
#include <string>
#include <vector>

namespace copse::sim {

[[nodiscard]] std::string hexText(std::uint64_t number, std::size_t digits);

/// A scenario's game, with its script and clock.
class Simulation {
    /// All but the game.
    struct State {
        std::shared_ptr<const Scenario> scenario;
        const WorldType* type = nullptr;
        Programs programs;
        std::int64_t tick = 0;
        std::size_t nextScripted = 0;
        Json::Array events{};
        HeldKeys keys{};
        std::vector<Force> forces{};
    };

public:
    /// It is good only for the simulation that gave it.
    struct Snapshot {
        State state;
        Host::Snapshot game;

        /// Without its programs, which it shares.
        [[nodiscard]] std::size_t memoryUse() const;
    };

    /// `programs` has one for each role.
    Simulation(const Setup& setup, const Programs& programs, std::uint64_t seed);

    [[nodiscard]] Snapshot snapshot() const { return {state_, host_->snapshot()}; }
    void restore(const Snapshot& snapshot);

    /// Input from outside. It applies at once, so that it shows while the world is paused. One that no longer makes
    /// sense does nothing. A change of tree gives a warning for each value that it loses.
    Problems apply(const UserInput& input, const debug::ObserverFilter& observers = {});
    void send(Json command) { apply(Command{std::move(command)}); }
    void step(const debug::ObserverFilter& observers = {});
    void setTree(std::string role, const Program& program) { apply(TreeChange{std::move(role), program, true}); }

    [[nodiscard]] std::int64_t tick() const { return state_.tick; }
    [[nodiscard]] const Host& game() const { return *host_; }
    /// The game must run in this process.
    [[nodiscard]] const World& world() const { return *host_->world(); }
    /// What happened in the last tick.
    [[nodiscard]] const Json::Array& events() const { return state_.events; }
    [[nodiscard]] const Programs& programs() const { return state_.programs; }
    [[nodiscard]] const HeldKeys& keys() const { return state_.keys; }
    [[nodiscard]] std::vector<ForcedResult> forcedIn(std::string_view agent, const Program& program) const;

    /// Every metric, as a result.
    [[nodiscard]] Json measurements() const;
    /// `tick`, `hash`, `entities`, `events` and any `fields`.
    [[nodiscard]] Json state() const;
    [[nodiscard]] std::string hashText() const { return hexText(host_->hash(), 16); }

private:
    class TracingScope;

    // Each gives the input's warnings.
    Problems take(const Command& command);
    Problems take(const Keys& keys);
    Problems take(const TreeChange& change);
    Problems take(const Poke& poke);
    Problems take(const Force& force);

    State state_;
    std::unique_ptr<Host> host_;
};

} // namespace copse::sim
