#pragma once

#include <copse/problem.h>

#include <algorithm>

namespace copse::detail {

/// Its message; empty if there is none.
inline std::string firstErrorOf(const Problems& problems) {
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    return error != problems.end() ? error->message : std::string();
}

} // namespace copse::detail
