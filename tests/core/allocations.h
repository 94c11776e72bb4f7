#pragma once

#include <cstddef>

namespace copse::test {

/// How often this thread has called operator new.
std::size_t allocationCount();

} // namespace copse::test
