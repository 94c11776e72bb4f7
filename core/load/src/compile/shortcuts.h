#pragma once

#include <copse/runtime/code.h>

namespace copse::detail {

/// Derives the plain lane from the traced one. The ops must not move afterwards.
void addShortcuts(Code& code);

} // namespace copse::detail
