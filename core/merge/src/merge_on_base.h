#pragma once

#include <copse/merge/diff.h>

namespace copse::interop {

/// Takes the base at its word.
Document mergeOnBase(const Version& base, const Version& ours, const Version& theirs);

} // namespace copse::interop
