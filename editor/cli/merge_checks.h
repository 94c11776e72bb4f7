#pragma once

// What can make a merge wrong although no two edits collide. Each adds its conflicts to the merged tree.

#include <copse/load/document.h>

#include <string_view>

namespace copse::cli {

/// Two edits that are each right can be wrong together, as when each deletes one of two children.
void checkForNewErrors(Document& merged, const Document& ours, const Document& theirs);

/// A merged file is written afresh, so JSON comments cannot stay in their places. The texts are the sides' files.
void keepComments(Document& merged, std::string_view ours, std::string_view theirs);

} // namespace copse::cli
