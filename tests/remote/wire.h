#pragma once

// Plain sockets on loopback, for playing a peer that misbehaves. No call waits.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace copse::test {

class Wire {
public:
    /// Connects.
    explicit Wire(std::uint16_t port);
    Wire(const Wire&) = delete;
    Wire& operator=(const Wire&) = delete;
    ~Wire();

    /// Gives how much of it the system took.
    std::size_t write(std::string_view bytes) const; // NOLINT(modernize-use-nodiscard): a short line always goes
    std::optional<std::string> readLine();
    /// Once a read has met the end.
    [[nodiscard]] bool isClosed() const { return isClosed_; }

private:
    friend class WireListener;
    Wire() = default;

    int socket_ = -1;
    std::string in_;
    bool isClosed_ = false;
};

class WireListener {
public:
    WireListener();
    WireListener(const WireListener&) = delete;
    WireListener& operator=(const WireListener&) = delete;
    ~WireListener();

    [[nodiscard]] std::uint16_t port() const { return port_; }
    /// Null if nobody is waiting.
    [[nodiscard]] std::unique_ptr<Wire> accept() const;

private:
    int socket_;
    std::uint16_t port_ = 0;
};

} // namespace copse::test
