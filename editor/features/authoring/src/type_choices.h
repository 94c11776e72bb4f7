#pragma once

#include "document/tree_document.h"
#include "widgets/picker.h"

namespace copse::editor {

using TypeFilter = std::function<bool(const NodeType&)>;

/// The node types that a tree can use: by group, or if something is typed, those that match it, best first. Other
/// tools' names for the built-ins match too. A choice's subject is the name that the tree must write.
Choices typeChoices(const TreeDocument& document, const QString& typed, const TypeFilter& fits = {});

} // namespace copse::editor
