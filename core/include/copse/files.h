#pragma once

#include <copse/problem.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace copse {

// Paths are UTF-8 on every platform.

/// Reads a whole file of at most kMaxFileBytes.
[[nodiscard]] Result<std::string> readFile(const std::string& path);

/// Replaces a file in one step, so that a failure leaves the old one whole. Returns what went wrong.
[[nodiscard]] Problems writeFile(const std::string& path, std::string_view bytes);

/// The path that `reference` means when it is written in `file`. Either kind of slash separates folders.
[[nodiscard]] std::string resolvePath(const std::string& file, std::string_view reference);

} // namespace copse
