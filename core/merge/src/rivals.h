#pragma once

#include "outline.h"

namespace copse::interop {

/// New children of one parent, from each side, that cannot all stay.
struct Rivals {
    Ids ours;
    Ids theirs;
};

/// There are some if both sides put their own in place of the same child, or if together they overfill a built-in.
/// `declared` are the node types that the file itself declares.
std::optional<Rivals> findRivals(const std::string& parent, const Outline& base, const Outline& ours,
                                 const Outline& theirs, const Outline& merged, const Json& declared);

} // namespace copse::interop
