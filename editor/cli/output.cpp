#include "output.h"

#include <iostream>

namespace copse::cli {

bool reportFailure(const Problems& problems) {
    std::cerr << problems;
    return hasErrors(problems);
}

Exit usageError(std::string_view message) {
    std::cerr << message << "\nRun with --help for more information.\n";
    return Exit::Usage;
}

} // namespace copse::cli
