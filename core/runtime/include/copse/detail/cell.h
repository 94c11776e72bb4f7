#pragma once

#include <copse/value.h>

#include <array>
#include <cstddef>
#include <cstring>

namespace copse::detail {

/// Room for a value of any type.
struct Cell {
    alignas(8) std::array<std::byte, sizeof(Vec3)> bytes;

    template <class T>
    [[nodiscard]] T as() const {
        T value{};
        std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof(T));
        return value;
    }

    template <class T>
    void put(const T& value) {
        std::memcpy(bytes.data(), &value, sizeof(T));
    }
};

} // namespace copse::detail
