#pragma once

#include "commands.h"

namespace copse::cli {

/// Prints problems to stderr, and says whether any is an error.
bool reportFailure(const Problems& problems);

Exit usageError(std::string_view message);

/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

} // namespace copse::cli
