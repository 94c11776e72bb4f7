#pragma once

#include "document/workspace.h"

namespace copse::editor {

/// A Subtree node that runs a file.
Node newSubtreeNode(const TreeDocument& document, const std::string& file);

/// Writes a branch to a file of its own, and puts a Subtree node in its place. The keys that were private to the tree
/// become the new one's parameters. Undo leaves the file, since a saved tree may need it.
bool extractSubtree(Workspace& workspace, TreeDocument& document, const std::string& id, const std::string& file);

/// Replaces a Subtree node with a copy of what it runs, which behaves the same.
bool inlineSubtree(Workspace& workspace, TreeDocument& document, const std::string& id);

} // namespace copse::editor
