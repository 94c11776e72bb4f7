#pragma once

#include <copse/document.h>

namespace copse::detail {

/// Reads as much of a tree file as makes sense, so that one pass can report all of its problems.
std::optional<Document> salvageDocument(std::string_view bytes, ProblemSink& sink);

/// The same for a node and all below it.
std::optional<Node> salvageBranch(const Json& json, ProblemSink& sink);

} // namespace copse::detail
