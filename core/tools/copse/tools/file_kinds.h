// Tells Copse's files apart, and rewrites node files.
#pragma once

#include <copse/files.h>
#include <copse/node_type.h>

namespace copse {

enum class FileKind : std::uint8_t { Tree, Nodes, Scenario, Recording, Export };

/// By the ending: `.bt.json`, `.nodes.json`, `.scenario.json`, `.recording.json` or `.export.json`.
[[nodiscard]] std::optional<FileKind> kindByName(std::string_view path);

/// By the name, or else by the contents. An export may be named like a tree. What cannot be told counts as a tree.
[[nodiscard]] FileKind kindOf(std::string_view path, std::string_view bytes);

/// Checks a node file and gives the types that it declares.
[[nodiscard]] Result<std::vector<NodeType>> readNodeFile(std::string_view bytes, const std::string& file);

/// Rewrites a node file in canonical form, keeping keys that this version does not know.
[[nodiscard]] Result<std::string> formatNodeFile(std::string_view bytes, const std::string& file);

} // namespace copse
