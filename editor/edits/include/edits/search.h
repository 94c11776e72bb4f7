#pragma once

#include "document/workspace.h"

namespace copse::editor {

/// What to look for in the trees of a folder.
struct Query {
    enum class Kind : std::uint8_t {
        Text, ///< In names, types, values, comments, notes and keys.
        Key,  ///< The uses of a key of the tree that the search starts from.
        Type, ///< The nodes of a type.
        Tree, ///< The Subtree nodes that run a file.
    };

    Kind kind = Kind::Text;
    std::string subject;
};

struct Hit {
    std::string file;
    Selection where;
    QString title;
    QString detail;
    const NodeType* type = nullptr; ///< For a node. Good until its document next changes.
};

struct Findings {
    std::vector<Hit> hits; ///< Tree by tree, in reading order.
    QString caveat;
};

Findings search(Workspace& workspace, TreeDocument& start, const Query& query);

} // namespace copse::editor
