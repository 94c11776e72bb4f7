#pragma once

#include "document/tree_document.h"

namespace copse::editor {

struct TypeGroup {
    QString title;
    std::vector<const NodeType*> types; ///< Good until the document next changes.
};

/// The node types that a tree can use, as the palette and the menus list them.
std::vector<TypeGroup> typeGroupsOf(const TreeDocument& document);

} // namespace copse::editor
