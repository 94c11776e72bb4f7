#pragma once

#include "document/tree_document.h"

namespace copse::editor {

/// The codes of the warnings that a node has now, and could silence.
std::vector<std::string> codesOn(const TreeDocument& document, const std::string& id);

/// Silences those, or if there are none, lets the node's silenced warnings show again.
void toggleSilence(TreeDocument& document, const std::string& id);

} // namespace copse::editor
