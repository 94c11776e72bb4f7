#pragma once

#include "edits/declarations.h"

class QWidget;

namespace copse::editor {

/// Asks for an enum or a handle type: a new one if `name` is empty. A declaration with no content means: delete it.
std::optional<Declaration> askForValueType(QWidget* parent, const TreeDocument& document, const std::string& name);

/// The same, and makes the edit.
void editValueType(QWidget* parent, Workspace& workspace, TreeDocument& document, const std::string& name);

} // namespace copse::editor
