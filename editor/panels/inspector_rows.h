#pragma once

#include "document/tree_document.h"
#include "panels/value_field.h"

namespace copse::editor {

/// A row of the inspector: what it looks like, and where its value lives.
struct InspectorRow {
    QString key; ///< Unique among the rows, and the field's object name: "name", "params/speed", "args/goal".
    QString label;
    FieldSpec spec;
    MaybeJson value;
    std::function<void(TreeDocument&, const MaybeJson&)> write;
};

/// For the selected node, or for the tree itself if nothing is selected.
std::vector<InspectorRow> inspectorRowsOf(const TreeDocument& document);

} // namespace copse::editor
