#pragma once

#include <copse/load.h>
#include <copse/sim/world.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace copse::sim {

/// A scenario with its world found and its trees' paths resolved.
struct Setup {
    std::shared_ptr<const Scenario> scenario;
    const WorldType* type = nullptr;
    std::map<std::string, std::string, std::less<>> treePaths; ///< By role.
};

/// Reads and checks a scenario, but not its trees. `worlds` must outlive the result.
[[nodiscard]] Result<Setup> loadScenario(const std::string& path, const WorldTypes& worlds,
                                         const Sources& sources = {});

[[nodiscard]] Result<Programs> compileTrees(const Setup& setup, const Sources& sources = {});

/// A program that stands still, for a role whose own tree cannot run yet.
[[nodiscard]] Program idleProgram(const WorldType& type);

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

    /// Input from outside. It applies at once, so that it shows while the world is paused.
    void send(Json command);
    void step(const Watch& watch = {});
    void setTree(std::string_view role, const Program& program) { world_->setTree(role, program); }
    void reload(std::string_view role, const Program& program) { world_->reload(role, program); }

    [[nodiscard]] std::int64_t tick() const { return tick_; }
    [[nodiscard]] const World& world() const { return *world_; }
    /// What happened in the last tick.
    [[nodiscard]] const Json::Array& events() const { return events_; }
    /// All that was sent, with the tick that it came before. Put in front of the script, it gives the same run again.
    [[nodiscard]] const std::vector<ScriptStep>& inputs() const { return inputs_; }

    /// `tick`, `hash`, `entities`, `events` and any `fields`.
    [[nodiscard]] Json state() const;
    [[nodiscard]] std::string hashText() const;

private:
    std::shared_ptr<const Scenario> scenario_;
    std::unique_ptr<World> world_;
    std::int64_t tick_ = 0;
    std::vector<ScriptStep> inputs_;
    std::size_t nextScripted_ = 0;
    Json::Array events_;
};

} // namespace copse::sim
