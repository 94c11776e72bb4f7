#pragma once

#include <string_view>

namespace copse::detail {

/// Skims a tree file for more than kMaxTreeNodes nodes, since parsing that many would take seconds.
/// It checks nothing else, and misses nodes under keys that are spelt with escapes.
[[nodiscard]] bool plainlyHasTooManyNodes(std::string_view bytes);

} // namespace copse::detail
