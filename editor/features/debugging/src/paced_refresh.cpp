#include "debugging/paced_refresh.h"

#include <utility>

namespace copse::editor {

PacedRefresh::PacedRefresh(Debugger& debugger, std::function<void()> refresh, debug::TraceLevel traceLevel)
    : debugger_(&debugger), refresh_(std::move(refresh)), traceLevel_(traceLevel) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] { refresh_(); });
    for (const auto signal : {&Debugger::advanced, &Debugger::playingChanged, &Debugger::historyGrew}) {
        connect(debugger_, signal, this, &PacedRefresh::request);
    }
}

void PacedRefresh::request() {
    if (isShowing_ && (!timer_.isActive() || !debugger_->isPlaying())) {
        timer_.start(debugger_->isPlaying() ? kSlowRefreshMilliseconds : 0);
    }
}

void PacedRefresh::setShowing(bool showing) {
    if (isShowing_ == showing) {
        return;
    }
    isShowing_ = showing;
    debugger_->requestTraceLevel(this, showing ? traceLevel_ : debug::TraceLevel::Watched);
    if (showing) {
        refresh_();
    }
}

} // namespace copse::editor
