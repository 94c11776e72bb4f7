#pragma once

#include <copse/runtime/code.h>

namespace copse::detail {

/// Lists those of the `children` that have a game action. `nodeOps` is by node.
void addInterrupters(Code& code, const std::vector<NodeOps>& nodeOps, const std::vector<NodeIndex>& children);

} // namespace copse::detail
