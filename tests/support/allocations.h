#pragma once

#include <cstddef>

namespace copse::test {

/// How often this thread has called operator new.
std::size_t allocationCount();

/// The bytes that all threads have from operator new.
std::size_t heapInUse();

} // namespace copse::test
