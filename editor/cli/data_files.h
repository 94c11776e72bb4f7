#pragma once

#include <copse/problem.h>

#include <string>
#include <vector>

namespace copse::cli {

/// The paths that are files, and the trees, node files and scenarios below those that are folders.
std::vector<std::string> findDataFiles(const std::vector<std::string>& paths, Problems& problems);

} // namespace copse::cli
