#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace copse::duel {

enum class Stance : std::int32_t { High, Middle, Low }; // NOLINT(performance-enum-size): a node parameter has 32 bits

inline constexpr std::array kStances{Stance::High, Stance::Middle, Stance::Low};
inline constexpr std::array<std::string_view, 3> kStanceNames{"high", "middle", "low"};

constexpr std::size_t indexOf(Stance stance) {
    return static_cast<std::size_t>(stance);
}

constexpr std::string_view nameOf(Stance stance) {
    return kStanceNames.at(indexOf(stance));
}

} // namespace copse::duel
