#pragma once

#include <copse/json/writer.h>
#include <copse/load/document.h>

namespace copse {

/// The canonical text of a tree file.
[[nodiscard]] std::string writeDocument(const Document& document);

/// What that text says, but for the format version.
[[nodiscard]] Json documentJson(const Document& document);

/// A node and all below it.
[[nodiscard]] Json writeBranch(const Node& node);

namespace detail {

/// Writes all of a tree but its version into the open object.
void writeFields(JsonWriter& out, const Document& document);

} // namespace detail

} // namespace copse
