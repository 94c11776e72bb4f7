// Tells Copse's files apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace copse {

enum class FileKind : std::uint8_t { Tree, Nodes, Scenario, Recording, Export };

/// By the ending: `.bt.json`, `.nodes.json`, `.scenario.json`, `.recording.json` or `.export.json`.
[[nodiscard]] std::optional<FileKind> kindByName(std::string_view path);

/// By the name, or else by the contents. An export may be named like a tree. What cannot be told counts as a tree.
[[nodiscard]] FileKind kindOf(std::string_view path, std::string_view bytes);

} // namespace copse
