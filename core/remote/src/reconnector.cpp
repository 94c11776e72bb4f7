#include "reconnector.h"

#include "messages.h"

namespace copse::remote {
namespace {

constexpr std::chrono::milliseconds kConnectInterval(250);
/// After a refusal or nonsense, which trying at once would only repeat.
constexpr std::chrono::seconds kRetryInterval(1);
constexpr std::chrono::milliseconds kPingInterval(500);
/// A game may be loading, or stopped in its own debugger, so this is only remarked on.
constexpr std::chrono::seconds kLongSilence(3);

} // namespace

std::optional<Json> Reconnector::receive() {
    if (!connection_) {
        connect();
        return std::nullopt;
    }
    if (isGreeted_ && Clock::now() - lastPing_ >= kPingInterval) {
        lastPing_ = Clock::now();
        connection_->send(message("ping"));
    }
    connection_->flush();
    std::optional<Json> received = connection_->receive();
    if (!connection_->isOpen()) {
        disconnect(connection_->isAtEnd() ? "" : connection_->closeReason());
    } else if (received && !isGreeted_) {
        const Json& first = *received;
        isGreeted_ = first["type"].text() == "hello" && first["copseDebug"].integer() == kProtocolVersion;
        if (!isGreeted_) {
            disconnect(first["type"].text() == "refused" ? first["reason"].text()
                                                         : "the other end does not speak Copse's protocol");
            return std::nullopt;
        }
        trouble_.clear();
    }
    return received;
}

void Reconnector::send(const Json& message) {
    if (isUp()) {
        connection_->send(message);
        connection_->flush();
    }
}

void Reconnector::disconnect(std::string reason) {
    nextAttempt_ = Clock::now() + (reason.empty() ? Clock::duration(kConnectInterval) : kRetryInterval);
    trouble_ = std::move(reason);
    attempt_.reset();
    connection_.reset();
    isGreeted_ = false;
}

std::string Reconnector::trouble() const {
    return connection_ && connection_->silence() > kLongSilence ? "the game is not answering" : trouble_;
}

void Reconnector::connect() {
    if (Clock::now() < nextAttempt_) {
        return;
    }
    if (!attempt_) {
        attempt_ = std::make_unique<ConnectAttempt>(address_.host, address_.port);
    }
    connection_ = attempt_->poll();
    if (connection_) {
        attempt_.reset();
        connection_->send(Json::object({{"copseDebug", kProtocolVersion}, {"token", address_.token}}));
        connection_->flush();
    } else if (const std::optional<std::string>& cause = attempt_->failure()) {
        disconnect(*cause);
    }
}

} // namespace copse::remote
