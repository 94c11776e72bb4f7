#pragma once

#include <copse/merge/diff.h>

namespace copse::interop {

/// The version's document, in which each node whose id says only where it stood has that of its likeness in `base`.
Document alignedWith(const Version& base, const Version& version);

/// Two sides that each add a node by hand may both number it `wait-1`. Unless they are alike, theirs gets another id.
void tellApart(const Document& base, const Document& ours, Document& theirs);

} // namespace copse::interop
