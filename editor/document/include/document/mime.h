#pragma once

namespace copse::editor {

// What panels put in a drag for the canvas.

/// A node type's name, as a tree file writes it.
inline constexpr const char* kNodeTypeMimeType = "application/x-copse-node-type";
/// The absolute path of a tree to run as a subtree.
inline constexpr const char* kTreeMimeType = "application/x-copse-tree";

} // namespace copse::editor
