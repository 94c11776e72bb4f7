#pragma once

#include "document/tree_document.h"

namespace copse::editor {

/// A document's content with its paths to node files and subtrees as they must read from another file.
/// Nothing if they can stay as they are.
std::optional<Document> withPathsFrom(const TreeDocument& document, const std::string& file);

/// Replaces a file in one step, unless it was written by a newer Copse.
Problems writeTreeFile(const std::string& path, const std::string& text);

} // namespace copse::editor
