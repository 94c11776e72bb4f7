#pragma once

#include "commands.h"

namespace copse::cli {

/// Prints problems to stderr, and says whether any is an error.
bool reportFailure(const Problems& problems);

Exit usageError(std::string_view message);

} // namespace copse::cli
