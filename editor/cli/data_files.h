#pragma once

#include <copse/load.h>
#include <copse/load/file_kinds.h>
#include <copse/merge/diff.h>

#include <string>
#include <vector>

namespace copse::cli {

/// The paths that are files, and Copse's files below those that are folders.
std::vector<std::string> findDataFiles(const std::vector<std::string>& paths, Problems& problems);

/// The disk, but for a file that has been read already: a pipe can be read only once. Both must outlive the result.
Sources sourcesWith(const std::string& path, const Result<std::string>& bytes);

/// A tree to compare or merge. Its problems go to stderr.
std::optional<interop::Version> readVersionOrReport(const std::string& path);

} // namespace copse::cli
