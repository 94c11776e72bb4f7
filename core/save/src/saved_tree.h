#pragma once

// A save holds the tree that its agents ran. With that, loading after a patch is a hot reload: the same rules decide
// what goes on, and what does not is halted with the parameters that it had.

#include <copse/base/messages.h>
#include <copse/json/json.h>
#include <copse/program.h>

namespace copse::detail {

/// Its export without prose, and the state fields of its game nodes.
Json describeTree(const Program& program);

/// Compiles a described tree with the game's present code, which is that of `present`. A type that the game has
/// dropped gets code that does nothing.
std::optional<Program> reviveTree(const Json& described, const Program& present, ProblemSink& sink);

/// Whether a node of a revived tree has that code.
bool isInert(const Program& revived, NodeIndex node);

/// Whether its type has changed its kind, or lost or retyped a parameter that the node gives. It can then only be
/// halted.
bool hasOtherSignature(const Program& revived, NodeIndex node, const Program& present);

/// Of all that a save says, however it is laid out.
std::string checksumOf(const Json& save);

} // namespace copse::detail
