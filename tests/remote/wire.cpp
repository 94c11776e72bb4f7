#include "remote/wire.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <netinet/in.h>
#include <sys/socket.h>
#include <system_error>
#include <unistd.h>

namespace copse::test {
namespace {

sockaddr_in loopback(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

void must(int result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category());
    }
}

} // namespace

Wire::Wire(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address = loopback(port);
    must(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)));
}

Wire::~Wire() {
    close(socket_);
}

std::size_t Wire::write(std::string_view bytes) const {
    return std::max<ssize_t>(send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL), 0);
}

std::optional<std::string> Wire::readLine() {
    std::array<char, 65536> chunk{};
    while (in_.find('\n') == std::string::npos) {
        const ssize_t count = recv(socket_, chunk.data(), chunk.size(), MSG_DONTWAIT);
        if (count <= 0) {
            isClosed_ = isClosed_ || count == 0 || errno != EAGAIN;
            return std::nullopt;
        }
        in_.append(chunk.data(), count);
    }
    std::string line = in_.substr(0, in_.find('\n'));
    in_.erase(0, line.size() + 1);
    return line;
}

WireListener::WireListener() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0)) {
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof(address);
    must(bind(socket_, reinterpret_cast<const sockaddr*>(&address), size));
    must(listen(socket_, 4));
    must(getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size));
    port_ = ntohs(address.sin_port);
}

WireListener::~WireListener() {
    close(socket_);
}

std::unique_ptr<Wire> WireListener::accept() const {
    const int accepted = ::accept(socket_, nullptr, nullptr);
    std::unique_ptr<Wire> wire(accepted >= 0 ? new Wire : nullptr);
    if (wire) {
        wire->socket_ = accepted;
    }
    return wire;
}

} // namespace copse::test
