#pragma once

#include <copse/agent.h>

#include <memory>
#include <string_view>

namespace copse::debug {

/// An expression about an agent's blackboard. Testing it changes nothing, even if it calls `random`.
class Condition {
public:
    /// It can name the keys of the node's file, and any that the whole agent shares.
    [[nodiscard]] static Result<Condition> compile(std::string_view text, const Program& program, NodeIndex node);

    /// For an agent of that program. An error, such as division by zero, counts as true.
    [[nodiscard]] bool holdsFor(const AgentBase& agent) const;

private:
    struct Compiled;

    explicit Condition(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

    std::shared_ptr<const Compiled> compiled_;
};

} // namespace copse::debug
