#pragma once

#include "testing/expectation.h"

#include <memory>

namespace copse::sim {

/// How one run broke an expectation.
struct Breach {
    std::string message;
    std::int64_t tick = 0; ///< 0 if the expectation cannot be tested at all.
    std::string agent{};
};

/// Follows one expectation through one run.
class Judge {
public:
    explicit Judge(const Expectation& expectation) : expectation_(&expectation) {}
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;
    virtual ~Judge() = default;

    /// At tick 0. Gives what the expectation names that is not there.
    virtual std::optional<std::string> prepare(const Simulation& /*simulation*/) { return std::nullopt; }
    /// The node of a role's tree whose events it must hear of.
    [[nodiscard]] virtual std::optional<NodeIndex> nodeIn(const Program& /*program*/) const { return std::nullopt; }
    virtual void onNodeEvent(std::string_view /*agent*/, std::string_view /*role*/) {}
    /// After each tick, until it gives a breach or has had its last one.
    std::optional<Breach> review(const Simulation& simulation);
    /// Of a metric, once it has had its last tick.
    [[nodiscard]] virtual double measurement() const { return 0; }

    [[nodiscard]] const Expectation& expectation() const { return *expectation_; }

protected:
    virtual std::optional<Breach> look(const Simulation& simulation) = 0;
    /// After the last look.
    virtual std::optional<Breach> conclude(const Simulation& simulation) = 0;

    [[nodiscard]] bool concerns(std::string_view agent, std::string_view role) const;

private:
    const Expectation* expectation_;
    bool hasMetAgent_ = false;
};

std::unique_ptr<Judge> judgeFor(const Expectation& expectation);
std::unique_ptr<Judge> judgeOfExpression(const Expectation& expectation);

} // namespace copse::sim
