#include "panels/paced_refresh.h"

#include <utility>

namespace copse::editor {

PacedRefresh::PacedRefresh(Debugger& debugger, std::function<void()> refresh, debug::Survey survey)
    : debugger_(&debugger), refresh_(std::move(refresh)), survey_(survey) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] { refresh_(); });
    for (const auto signal : {&Debugger::advanced, &Debugger::playingChanged, &Debugger::historyGrew}) {
        connect(debugger_, signal, this, &PacedRefresh::request);
    }
}

void PacedRefresh::request() {
    constexpr int kMillisecondsWhilePlaying = 250;
    if (isShowing_ && (!timer_.isActive() || !debugger_->isPlaying())) {
        timer_.start(debugger_->isPlaying() ? kMillisecondsWhilePlaying : 0);
    }
}

void PacedRefresh::setShowing(bool showing) {
    if (std::exchange(isShowing_, showing) == showing) {
        return;
    }
    debugger_->wishForSurvey(this, showing ? survey_ : debug::Survey::Watched);
    if (showing) {
        refresh_();
    }
}

} // namespace copse::editor
