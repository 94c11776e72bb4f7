#pragma once

#include <copse/remote/protocol.h>

#include <string>

namespace copse::remote {

/// Where an editor finds a game.
struct GameAddress {
    std::string host = kLoopback;
    std::uint16_t port = kDefaultPort;
    std::string token{};
};

} // namespace copse::remote
