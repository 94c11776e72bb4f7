#pragma once

#include <copse/problem.h>

#include <string>
#include <string_view>

namespace copse {

// Paths are UTF-8 on every platform.

/// Reads a whole file of at most 64 MiB.
[[nodiscard]] Result<std::string> readFile(const std::string& path);

/// Replaces a Copse file in one step, so that a failure leaves the old one whole. Returns what went wrong.
/// It refuses over 64 MiB, and to replace a newer Copse's file. A pipe or a device is written to in place.
[[nodiscard]] Problems writeFile(const std::string& path, std::string_view bytes);

namespace detail {
struct PathRules;
/// They follow links, and know the current folder.
extern const PathRules kDiskPaths;
} // namespace detail

} // namespace copse
