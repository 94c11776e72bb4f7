#pragma once

#include <copse/load/project.h>

namespace copse::detail {

/// What the `when` of a Guard, Check or WaitUntil always gives, if that does not depend on the blackboard.
std::optional<bool> constantValueOf(const CheckedNode& node);

/// The result of an expression that depends on nothing.
std::optional<Cell> fixedResultOf(const Expression& expression);

/// The text of a node's `when`.
const std::string& conditionOf(const CheckedNode& node);

} // namespace copse::detail
