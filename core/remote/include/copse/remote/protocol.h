#pragma once

#include <cstdint>
#include <string>

namespace copse::remote {

inline constexpr int kProtocolVersion = 1;
inline constexpr std::uint16_t kDefaultPort = 4517;
inline constexpr const char* kLoopback = "127.0.0.1";

struct GameAddress {
    std::string host = kLoopback;
    std::uint16_t port = kDefaultPort;
    std::string token{};
};

} // namespace copse::remote
