#pragma once

#include "runtime/frame.h"

#include <span>

namespace copse::detail {

/// The code that runs one use of a game's node. `definition` must outlive it.
Behavior behaviorOf(const NodeDefinition& definition, std::span<const Operand> operands);

} // namespace copse::detail
