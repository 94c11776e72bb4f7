// The node types of nested Behavior3: the definitions that a workspace has, and those of its two runtimes.
#pragma once

#include "import/foreign.h"

namespace copse::interop {

void readDefinitions(const Json& list, const std::string& file, Foreign& into);

/// Gives a node its `equal`, or its type the outputs and description that no definition gave.
void classifyNested(ForeignNode& node, Foreign& into);

/// Slots go by position, and their labels are free text: "input1", "output2".
[[nodiscard]] std::string slotName(std::string_view list, std::size_t index);

} // namespace copse::interop
