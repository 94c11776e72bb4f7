#pragma once

#include <copse/problem.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace copse {

// Paths are UTF-8 on every platform.

enum class FileKind : std::uint8_t { Tree, Nodes, Scenario, Recording, Export };

/// By the ending: `.bt.json`, `.nodes.json`, `.scenario.json`, `.recording.json` or `.export.json`.
[[nodiscard]] std::optional<FileKind> kindByName(std::string_view path);

/// By the name, or else by the contents. An export may be named like a tree. What cannot be told counts as a tree.
[[nodiscard]] FileKind kindOf(std::string_view path, std::string_view bytes);

/// Reads a whole file of at most kMaxFileBytes.
[[nodiscard]] Result<std::string> readFile(const std::string& path);

/// Replaces a file in one step, so that a failure leaves the old one whole. Returns what went wrong.
[[nodiscard]] Problems writeFile(const std::string& path, std::string_view bytes);

/// The path that `reference` means when it is written in `file`. Either kind of slash separates folders.
[[nodiscard]] std::string resolvePath(const std::string& file, std::string_view reference);

} // namespace copse
