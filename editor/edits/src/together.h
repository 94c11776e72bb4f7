#pragma once

#include "document/workspace.h"

namespace copse::editor {

/// Offers a change to each of the trees around one, and makes what it changes a single undo step in them all. The tree
/// itself goes last, so that `change` can compare the others with it as it was.
bool editTogether(const Workspace::Neighbourhood& around, const QString& label,
                  const std::function<void(const TreeDocument& tree, Draft& draft)>& change,
                  const std::shared_ptr<UndoGroup>& undoGroup = std::make_shared<UndoGroup>());

} // namespace copse::editor
