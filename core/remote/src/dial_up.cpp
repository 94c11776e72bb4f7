#include "dial_up.h"

#include "messages.h"

namespace copse::remote {
namespace {

constexpr std::chrono::milliseconds kRedialInterval(250);
/// After a refusal or nonsense, which trying at once would only repeat.
constexpr std::chrono::seconds kRetryInterval(1);
constexpr std::chrono::milliseconds kPingInterval(500);
/// A game may be loading, or stopped in its own debugger, so this is only remarked on.
constexpr std::chrono::seconds kLongSilence(3);

} // namespace

std::optional<Json> DialUp::receive() {
    if (!connection_) {
        dial();
        return std::nullopt;
    }
    if (isGreeted_ && Clock::now() - lastPing_ >= kPingInterval) {
        lastPing_ = Clock::now();
        connection_->send(message("ping"));
    }
    connection_->flush();
    std::optional<Json> received = connection_->receive();
    if (!connection_->isOpen()) {
        hangUp(connection_->isAtEnd() ? "" : connection_->closeReason());
    } else if (received && !isGreeted_) {
        const Json& first = *received;
        isGreeted_ = first["type"].text() == "hello" && first["copseDebug"].integer() == kProtocolVersion;
        if (!isGreeted_) {
            hangUp(first["type"].text() == "refused" ? first["reason"].text()
                                                     : "the other end does not speak Copse's protocol");
            return std::nullopt;
        }
        trouble_.clear();
    }
    return received;
}

void DialUp::send(const Json& message) {
    if (isUp()) {
        connection_->send(message);
        connection_->flush();
    }
}

void DialUp::hangUp(std::string reason) {
    nextDial_ = Clock::now() + (reason.empty() ? Clock::duration(kRedialInterval) : kRetryInterval);
    trouble_ = std::move(reason);
    dialer_.reset();
    connection_.reset();
    isGreeted_ = false;
}

std::string DialUp::trouble() const {
    return connection_ && connection_->silence() > kLongSilence ? "the game is not answering" : trouble_;
}

void DialUp::dial() {
    if (Clock::now() < nextDial_) {
        return;
    }
    if (!dialer_) {
        dialer_ = std::make_unique<Dialer>(address_.host, address_.port);
    }
    connection_ = dialer_->poll();
    if (connection_) {
        dialer_.reset();
        connection_->send(Json::object({{"copseDebug", kProtocolVersion}, {"token", address_.token}}));
        connection_->flush();
    } else if (const std::optional<std::string>& cause = dialer_->failure()) {
        hangUp(*cause);
    }
}

} // namespace copse::remote
