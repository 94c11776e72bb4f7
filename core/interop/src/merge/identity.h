#pragma once

#include <copse/interop/diff.h>

namespace copse::interop {

/// The version's document, in which each node that its file gave no id has that of its likeness in `base`.
Document alignedWith(const Document& base, const Version& version);

} // namespace copse::interop
