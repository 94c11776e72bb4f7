#include <copse/debug/relay.h>

namespace copse::debug {

Tracer* Relay::connect(const Listeners& listeners, std::span<const ForcedResult> results) {
    to_ = listeners;
    forced = results;
    wantsDetails = to_.recorder != nullptr && to_.recorder->wantsDetails;
    tallies = to_.crowd != nullptr ? to_.crowd->tallies() : nullptr;
    wanted_ = to_.matcher != nullptr ? to_.matcher->filter() : nullptr;
    if (to_.crowd != nullptr) {
        wanted_ = to_.crowd->filter();
        if (to_.matcher != nullptr) {
            to_.matcher->addFilterTo(to_.crowd->filter());
        }
    }
    filter = to_.recorder != nullptr ? nullptr : wanted_;
    return to_.recorder != nullptr || wanted_ != nullptr || !forced.empty() ? this : nullptr;
}

void Relay::onEvent(const TraceEvent& event) noexcept {
    if (to_.recorder != nullptr) {
        to_.recorder->onEvent(event);
    }
    if (wanted_ == nullptr || (wanted_[event.node] & maskOf(event.kind)) == 0) {
        return;
    }
    if (to_.matcher != nullptr) {
        to_.matcher->onEvent(event);
    }
    if (to_.crowd != nullptr) {
        to_.crowd->onEvent(event);
    }
}

} // namespace copse::debug
