#pragma once

#include <copse/interop/import.h>

namespace copse::interop {

/// Fails the import for what its readers cannot see coming, such as subtrees that multiply beyond the limits.
/// An error is put in `source` if its file has no source of its own.
void validate(const Import& imported, const std::string& source);

} // namespace copse::interop
