#pragma once

#include <copse/sim/setup.h>
#include <copse/sim/user_input.h>

#include <memory>
#include <string>
#include <vector>

namespace copse::sim {

[[nodiscard]] std::string hexText(std::uint64_t number, std::size_t digits);

/// A world with its script and clock. A copy is a snapshot.
class Simulation {
public:
    /// `programs` has one for each role.
    Simulation(const Setup& setup, const Programs& programs, std::uint64_t seed);
    Simulation(const Simulation& other);
    Simulation(Simulation&&) noexcept = default;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&&) noexcept = default;
    ~Simulation() = default;

    /// Input from outside. It applies at once, so that it shows while the world is paused. One that no longer makes
    /// sense does nothing.
    void apply(const UserInput& input, const debug::ObserverFilter& observers = {});
    void send(Json command) { apply(Command{std::move(command)}); }
    void step(const debug::ObserverFilter& observers = {});
    void setTree(std::string role, const Program& program) { apply(TreeChange{std::move(role), program, true}); }

    [[nodiscard]] std::int64_t tick() const { return state_.tick; }
    [[nodiscard]] const World& world() const { return *world_; }
    /// What happened in the last tick.
    [[nodiscard]] const Json::Array& events() const { return state_.events; }
    [[nodiscard]] const Programs& programs() const { return state_.programs; }
    [[nodiscard]] const HeldKeys& keys() const { return state_.keys; }
    [[nodiscard]] std::vector<ForcedResult> forcedIn(std::string_view agent) const;
    /// Without its programs, which copies share.
    [[nodiscard]] std::size_t memoryUse() const;

    /// `tick`, `hash`, `entities`, `events` and any `fields`.
    [[nodiscard]] Json state() const;
    [[nodiscard]] std::string hashText() const { return hexText(world_->hash(), 16); }

private:
    class TracingScope;

    /// All but the world.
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

    void take(const Command& command) { world_->apply(command.json); }
    void take(const Keys& keys);
    void take(const TreeChange& change);
    void take(const Poke& poke);
    void take(const Force& force);

    State state_;
    std::unique_ptr<World> world_;
};

} // namespace copse::sim
