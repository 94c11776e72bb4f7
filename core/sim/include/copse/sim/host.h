#pragma once

#include <copse/debug/probe.h>
#include <copse/sim/user_input.h>
#include <copse/sim/world.h>

#include <any>

namespace copse::sim {

struct AgentEntry {
    std::string id;
    std::string role;
    const AgentBase* agent = nullptr; ///< Good until the game changes.
};

/// Where a scenario's game runs: as a World in this process, or in another process.
class Host : public debug::EntityNames {
public:
    struct Snapshot {
        std::any state;
        std::size_t bytes = 0;
    };

    /// It is good only for this host.
    [[nodiscard]] virtual Snapshot snapshot() const = 0;
    virtual void restore(const Snapshot& snapshot) = 0;

    /// They hear of all the hooks that run from now on.
    virtual void setObservers(const debug::ObserverFilter& observers) = 0;
    /// Says how far it will be stepped, which a game in another process can run in one go.
    virtual void planToRun(std::int64_t /*lastTick*/) const {}
    /// Gives what happened, each an object with a `type`.
    virtual Json::Array step() = 0;
    /// Obeys a command, such as `{"do": "remove", "entity": "c1"}`. One that no longer makes sense does nothing.
    virtual void apply(const Json& command) = 0;
    /// Gives a warning for each value that is lost.
    virtual Problems changeTree(const Program& former, const TreeChange& change) = 0;
    /// The agent must be there.
    virtual void poke(std::string_view id, KeyPosition key, const Value& value) = 0;

    [[nodiscard]] virtual std::uint64_t hash() const = 0;
    /// Adds `entities`, and `fields` if there are any, to a line of `copse run --states`.
    virtual void describe(Json& state) const = 0;
    /// Numbers about the run so far, by name.
    [[nodiscard]] virtual Json metrics() const = 0;
    /// One of those, as a result. A user's game can fail here.
    [[nodiscard]] virtual double measure(const std::string& metric) const { return metrics()[metric].number(); }
    [[nodiscard]] virtual std::vector<AgentEntry> agents() const = 0;
    /// Null if it is not there.
    [[nodiscard]] virtual const AgentBase* agent(std::string_view id) const = 0;

    /// Null for a game in another process.
    [[nodiscard]] virtual const World* world() const { return nullptr; }
    /// Only for such a game: the text of a recording of all that it has run.
    [[nodiscard]] virtual std::optional<std::string> flightRecording(std::int64_t /*shownTick*/,
                                                                     const std::string& /*shownAgent*/) const {
        return std::nullopt;
    }
};

} // namespace copse::sim
