#pragma once

#include <cstdint>
#include <string_view>

namespace copse::detail {

inline constexpr std::uint64_t kFnvBasis = 0xcbf29ce484222325ULL;

/// 64-bit FNV-1a. Saves and recordings hold what it gives, so it must never change.
constexpr std::uint64_t fnv1a(std::string_view text, std::uint64_t hash = kFnvBasis) {
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
    }
    return hash;
}

} // namespace copse::detail
