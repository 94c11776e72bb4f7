#pragma once

#include <copse/load/document.h>

namespace copse::test {

/// A node's type, its parameters and args, and its children: `Repeat{count=2}(Wait{seconds=t / 2})`.
std::string sketchOf(const Node& node);

/// Ids in place of types: `a(b c(d))`.
std::string outlineOf(const Node& node);

/// The tree that has this outline. An id in capitals is a Sequence, and any other a Success.
Document treeFrom(std::string_view outline);

/// Aborts the test program if there is none.
Node& nodeIn(Document& document, std::string_view id);

} // namespace copse::test
