// Replaces the test program's operator new with one that counts.

#include "support/allocations.h"

#include <atomic>
#include <cstdlib>
#include <malloc.h>
#include <new>

namespace {
thread_local std::size_t allocations = 0;
std::atomic<std::size_t> bytesInUse = 0;

void* orAbort(void* memory) {
    if (memory == nullptr) {
        std::abort();
    }
    return memory;
}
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
    return orAbort(operator new(size, std::nothrow));
}

// The standard memory resource asks for this kind.
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations;
    void* memory = memalign(static_cast<std::size_t>(alignment), size == 0 ? 1 : size);
    bytesInUse += malloc_usable_size(memory);
    return orAbort(memory);
}

void operator delete(void* memory) noexcept {
    bytesInUse -= malloc_usable_size(memory);
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    operator delete(memory);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    operator delete(memory);
}
