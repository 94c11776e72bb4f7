#pragma once

// The forms in which an export says what BehaviorTree.CPP has no node for, read back as what they mean.

#include "import/foreign.h"

#include <pugixml.hpp>

namespace copse::interop {

/// The key and the value of a script that does nothing but store a literal.
[[nodiscard]] std::optional<std::pair<Attribute, Attribute>> literalAssignmentIn(const std::string& code);

/// If a tree starts by giving keys their first values, those go into `tree`. Gives the element that is the real root.
pugi::xml_node takeDefaults(pugi::xml_node top, ForeignTree& tree);

/// An Inverter, a KeepRunningUntilFailure and an Inverter are one Retry. Any other node stays as it is.
[[nodiscard]] ForeignNode asEndlessRetry(ForeignNode node);

} // namespace copse::interop
