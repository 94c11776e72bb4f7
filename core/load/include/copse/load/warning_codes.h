#pragma once

#include <array>
#include <string_view>

namespace copse {

// The names by which a node can silence a warning of a likely mistake.
inline constexpr std::string_view kUnreachable = "unreachable";
inline constexpr std::string_view kConstantCondition = "constant-condition";
inline constexpr std::string_view kCheckedOnce = "checked-once";
inline constexpr std::string_view kKeyNeverWritten = "key-never-written";
inline constexpr std::string_view kKeyUnused = "key-unused";
inline constexpr std::string_view kOutOfRange = "out-of-range";
inline constexpr std::string_view kNeverSucceeds = "never-succeeds";
inline constexpr std::string_view kNeverEnds = "never-ends";
inline constexpr std::string_view kLastsOneTick = "lasts-one-tick";
inline constexpr std::array kAdviceCodes{kUnreachable, kConstantCondition, kCheckedOnce, kKeyNeverWritten, kKeyUnused,
                                         kOutOfRange,  kNeverSucceeds,     kNeverEnds,   kLastsOneTick};

} // namespace copse
