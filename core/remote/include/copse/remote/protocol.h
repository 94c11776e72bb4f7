#pragma once

#include <cstdint>

namespace copse::remote {

inline constexpr int kProtocolVersion = 1;
inline constexpr std::uint16_t kDefaultPort = 4517;
inline constexpr const char* kLoopback = "127.0.0.1";

} // namespace copse::remote
