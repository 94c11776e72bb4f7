#pragma once

#include "testing/expectation.h"

#include <memory>

namespace copse::sim {

/// How one run broke an expectation.
struct Violation {
    std::string message;
    std::int64_t tick = 0; ///< 0 if the expectation cannot be tested at all.
    std::string agent{};
};

/// Follows one expectation through one run.
class Checker {
public:
    explicit Checker(const Expectation& expectation) : expectation_(&expectation) {}
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;
    virtual ~Checker() = default;

    /// At tick 0. Gives what the expectation names that is not there.
    virtual std::optional<std::string> prepare(const Simulation& /*simulation*/) { return std::nullopt; }
    /// The node of a role's tree whose events it must hear of.
    [[nodiscard]] virtual std::optional<NodeIndex> nodeIn(const Program& /*program*/) const { return std::nullopt; }
    virtual void onNodeEvent(std::string_view /*agent*/, std::string_view /*role*/) {}
    /// After each tick, until it gives a violation or has had its last one.
    std::optional<Violation> review(const Simulation& simulation);
    /// Of a metric, once it has had its last tick.
    [[nodiscard]] virtual double measurement() const { return 0; }

    [[nodiscard]] const Expectation& expectation() const { return *expectation_; }

protected:
    virtual std::optional<Violation> look(const Simulation& simulation) = 0;
    /// After the last look.
    virtual std::optional<Violation> conclude(const Simulation& simulation) = 0;

    [[nodiscard]] bool concerns(std::string_view agent, std::string_view role) const;

private:
    const Expectation* expectation_;
    bool hasMetAgent_ = false;
};

std::unique_ptr<Checker> checkerFor(const Expectation& expectation);
std::unique_ptr<Checker> checkerOfExpression(const Expectation& expectation);

} // namespace copse::sim
