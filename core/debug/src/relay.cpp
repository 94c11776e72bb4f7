#include <copse/debug/relay.h>

namespace copse::debug {

Tracer* Relay::connect(const Listeners& listeners, std::span<const ForcedResult> results) {
    to_ = listeners;
    forced = results;
    wantsDetails = to_.recorder != nullptr && to_.recorder->wantsDetails;
    tallies = to_.crowd != nullptr ? to_.crowd->tallies() : nullptr;
    wanted_ = to_.tripwires != nullptr ? to_.tripwires->filter() : nullptr;
    if (to_.crowd != nullptr) {
        wanted_ = to_.crowd->filter();
        if (to_.tripwires != nullptr) {
            to_.tripwires->addWiresTo(to_.crowd->filter());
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
    if (to_.tripwires != nullptr) {
        to_.tripwires->onEvent(event);
    }
    if (to_.crowd != nullptr) {
        to_.crowd->onEvent(event);
    }
}

} // namespace copse::debug
