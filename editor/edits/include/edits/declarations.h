#pragma once

// Edits to the node types and value types that a tree declares for itself, and to the node files that it uses.
// Extracting and pasting copy declarations, so a change to one also reaches its exact copies in the folder.

#include "document/references.h"
#include "document/workspace.h"

namespace copse::editor {

/// A declaration as a dialog hands it over.
struct Declaration {
    std::string formerName; ///< Empty for a new one.
    std::string name;
    Json json;
    KeyRenames renamedParts{}; ///< A node type's parameters, or an enum's values.
};

Refusal refusalToDeclareNode(const TreeDocument& document, const Declaration& declaration);
/// The tree's nodes follow a new name for the type or for a parameter. If `addAt` is given, a node of the type is
/// added there in the same step.
bool declareNode(Workspace& workspace, TreeDocument& document, const Declaration& declaration,
                 const std::optional<Spot>& addAt = {});
bool forgetNode(TreeDocument& document, const std::string& name);

/// A first guess at a type that nothing declares, from how the tree's nodes use it.
Json guessDeclaration(const TreeDocument& document, const std::string& type);

Refusal refusalToDeclareType(const TreeDocument& document, const Declaration& declaration);
/// Keys, parameters and expressions follow a new name. `also` is done to the tree itself in the same step.
bool declareType(Workspace& workspace, TreeDocument& document, const Declaration& declaration, const Change& also = {});

bool usesNodeFile(const TreeDocument& document, const std::string& file);
bool setUsesNodeFile(TreeDocument& document, const std::string& file, bool uses);

} // namespace copse::editor
