// Replaces the test program's operator new with one that counts.

#include "core/allocations.h"

#include <atomic>
#include <cstdlib>
#include <malloc.h>
#include <new>

namespace {
thread_local std::size_t allocations = 0;
std::atomic<std::size_t> bytesInUse = 0;
} // namespace

std::size_t copse::test::allocationCount() {
    return allocations;
}

std::size_t copse::test::heapInUse() {
    return bytesInUse;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    void* memory = std::malloc(size == 0 ? 1 : size);
    bytesInUse += malloc_usable_size(memory);
    return memory;
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    bytesInUse -= malloc_usable_size(memory);
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
