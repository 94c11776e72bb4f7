#pragma once

#include "transport.h"

#include <copse/remote/client.h>

namespace copse::remote {

/// A connection to a game that is made again whenever it is lost, and kept alive with pings.
class Reconnector {
public:
    explicit Reconnector(GameAddress address) : address_(std::move(address)) {}

    /// Does whatever is due. Gives the next message, if there is one; the first of a connection is its `hello`.
    std::optional<Json> receive();
    /// Does nothing unless the game has said hello.
    void send(const Json& message);
    void disconnect(std::string reason);

    [[nodiscard]] const GameAddress& address() const { return address_; }
    [[nodiscard]] bool isUp() const { return connection_ && isGreeted_; }
    [[nodiscard]] std::string trouble() const;

private:
    void connect();

    GameAddress address_;
    std::unique_ptr<ConnectAttempt> attempt_;
    std::unique_ptr<Connection> connection_;
    bool isGreeted_ = false;
    std::string trouble_;
    Clock::time_point nextAttempt_;
    Clock::time_point lastPing_;
};

} // namespace copse::remote
