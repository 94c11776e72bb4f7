#pragma once

#include "document/workspace.h"

namespace copse::editor {

/// Gives a tree's file another name in its folder, and updates the trees and scenarios around it that name it. It
/// happens on disk at once, and leaves unsaved edits unsaved. It is one undo step in `owner`'s history.
bool renameTreeFile(Workspace& workspace, TreeDocument& owner, const std::string& file, const QString& name);

} // namespace copse::editor
