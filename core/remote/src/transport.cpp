// The only file that includes Asio.

#include "transport.h"

// A game may link another version of Asio, whose inline functions must not be taken for these.
#define asio copse_asio // NOLINT(readability-identifier-naming)
#include <copse/json/parse.h>

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include <array>
#include <utility>

#ifndef _WIN32
#include <fcntl.h>
#endif

namespace copse::remote {
namespace {

using Tcp = asio::ip::tcp;
using Io = std::shared_ptr<asio::io_context>;

constexpr std::size_t kBehindAt = std::size_t{1} << 20U;
constexpr std::size_t kLongestQueue = 4 * kLongestLine;
/// So that a flood cannot hold up a frame.
constexpr int kMostReadsInCall = 16;

bool wouldWait(const asio::error_code& error) {
    return error == asio::error::would_block || error == asio::error::try_again || error == asio::error::interrupted;
}

/// A child process that inherited it would keep it open after this one had gone.
template <class Socket>
void keepFromChildren(Socket& socket) {
#ifdef _WIN32
    SetHandleInformation(reinterpret_cast<HANDLE>(static_cast<SOCKET>(socket.native_handle())), HANDLE_FLAG_INHERIT, 0);
#else
    fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
#endif
}

} // namespace

struct Connection::Socket {
    Io io;
    Tcp::socket tcp;
};

Connection::Connection(std::unique_ptr<Socket> socket) : socket_(std::move(socket)) {
    try {
        keepFromChildren(socket_->tcp);
        socket_->tcp.non_blocking(true);
        socket_->tcp.set_option(Tcp::no_delay(true));
    } catch (const asio::system_error& error) {
        close(error.code().message());
    }
}

Connection::~Connection() = default;

void Connection::send(const Json& message) {
    if (!isOpen()) {
        return;
    }
    out_ += message.dump();
    out_ += '\n';
    if (out_.size() > kLongestQueue) {
        close("the other end does not read what it is sent");
    }
}

void Connection::flush() {
    if (!isOpen() || out_.empty()) {
        return;
    }
    asio::error_code error;
    out_.erase(0, socket_->tcp.write_some(asio::buffer(out_), error));
    // Any other error shows on reading, after the last that the peer said.
    if (error && !wouldWait(error)) {
        out_.clear();
    }
}

std::optional<Json> Connection::receive(std::size_t longest) {
    for (int reads = 0; isOpen(); ++reads) {
        const std::size_t end = in_.find('\n', searched_);
        searched_ = std::min(end, in_.size());
        if (searched_ - lineStart_ > longest) {
            close("the other end sent a line that is too long");
        } else if (end != std::string::npos) {
            std::optional<Json> line = parseQuietly(std::string_view(in_).substr(lineStart_, end - lineStart_));
            lineStart_ = searched_ = end + 1;
            if (line && line->is(Json::Kind::Object)) {
                return line;
            }
            close("the other end does not speak Copse's protocol");
        } else if (reads == kMostReadsInCall || !readMore()) {
            break;
        }
    }
    return std::nullopt;
}

bool Connection::readMore() {
    in_.erase(0, lineStart_);
    searched_ -= std::exchange(lineStart_, 0);
    std::array<char, 16384> chunk; // NOLINT(*-member-init): written before it is read
    asio::error_code error;
    const std::size_t count = socket_->tcp.read_some(asio::buffer(chunk), error);
    if (error && !wouldWait(error)) {
        isAtEnd_ = true;
        close("the other end has gone");
    } else if (count > 0) {
        in_.append(chunk.data(), count);
        lastHeard_ = Clock::now();
    }
    return !error;
}

void Connection::close(std::string reason) {
    if (isOpen()) {
        closeReason_ = std::move(reason);
        socket_.reset();
        out_ = in_ = {};
    }
}

bool Connection::isBehind() const {
    return out_.size() > kBehindAt;
}

struct Listener::State {
    Io io = std::make_shared<asio::io_context>(1);
    Tcp::acceptor acceptor{*io};
    std::uint16_t port = 0;
};

Listener::Listener() = default;
Listener::~Listener() = default;

std::optional<std::string> Listener::open(const std::string& address, std::uint16_t port, bool onlyLoopback) {
    asio::error_code unreadable;
    const Tcp::endpoint endpoint(asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, unreadable),
                                 port);
    if (unreadable) {
        return "the address must be numeric, such as 127.0.0.1";
    }
    if (onlyLoopback && !endpoint.address().is_loopback()) {
        return "other machines could reach this address, so it needs a token";
    }
    try {
        auto state = std::make_unique<State>();
        state->acceptor.open(endpoint.protocol());
        keepFromChildren(state->acceptor);
#ifndef _WIN32 // There, this would let two programs share the port; and a restart does not need it.
        state->acceptor.set_option(Tcp::acceptor::reuse_address(true));
#endif
        state->acceptor.bind(endpoint);
        state->acceptor.listen();
        state->acceptor.non_blocking(true);
        state->port = state->acceptor.local_endpoint().port();
        state_ = std::move(state);
    } catch (const asio::system_error& error) {
        return error.code().message();
    }
    return std::nullopt;
}

std::uint16_t Listener::port() const {
    return state_ ? state_->port : 0;
}

std::unique_ptr<Connection> Listener::accept() {
    asio::error_code error;
    Tcp::socket socket = state_->acceptor.accept(error);
    return error ? nullptr
                 : std::make_unique<Connection>(
                       std::make_unique<Connection::Socket>(Connection::Socket{state_->io, std::move(socket)}));
}

struct ConnectAttempt::State {
    Io io = std::make_shared<asio::io_context>(1);
    Tcp::resolver resolver{*io};
    Tcp::socket socket{*io};
    Clock::time_point started = Clock::now();
    bool isConnected = false;
    std::optional<std::string> failure;

    template <class Endpoints>
    void connect(const Endpoints& endpoints) {
        asio::async_connect(socket, endpoints, [this](const asio::error_code& error, const Tcp::endpoint& /*to*/) {
            isConnected = !error;
            if (error) {
                failure = error == asio::error::connection_refused ? "" : error.message();
            }
        });
    }
};

ConnectAttempt::ConnectAttempt(const std::string& host, std::uint16_t port) : state_(std::make_unique<State>()) {
    asio::error_code isName;
    if (const asio::ip::address address = asio::ip::make_address(host, isName); !isName) {
        state_->connect(std::vector{Tcp::endpoint(address, port)});
        return;
    }
    state_->resolver.async_resolve(
        host, std::to_string(port),
        [state = state_.get()](const asio::error_code& error, const Tcp::resolver::results_type& endpoints) {
            if (error) {
                state->failure = error.message();
            } else {
                state->connect(endpoints);
            }
        });
}

ConnectAttempt::~ConnectAttempt() = default;

std::unique_ptr<Connection> ConnectAttempt::poll() {
    constexpr std::chrono::seconds kLongestWait(10);
    state_->io->poll();
    if (state_->isConnected) {
        state_->isConnected = false;
        return std::make_unique<Connection>(
            std::make_unique<Connection::Socket>(Connection::Socket{state_->io, std::move(state_->socket)}));
    }
    if (!state_->failure && Clock::now() - state_->started > kLongestWait) {
        state_->failure = "there is no answer";
    }
    return nullptr;
}

const std::optional<std::string>& ConnectAttempt::failure() const {
    return state_->failure;
}

} // namespace copse::remote
