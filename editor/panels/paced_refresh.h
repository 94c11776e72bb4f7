#pragma once

#include "debug/debugger.h"

#include <functional>

namespace copse::editor {

/// Refreshes a panel that is for reading: soon when the world is paused, a few times a second while it plays, and never
/// while the panel is out of sight.
class PacedRefresh : public QObject {
public:
    /// While it shows, the panel wishes for this `survey`.
    PacedRefresh(Debugger& debugger, std::function<void()> refresh, debug::Survey survey = debug::Survey::Watched);

    void request();
    void setShowing(bool showing);

private:
    Debugger* debugger_;
    std::function<void()> refresh_;
    debug::Survey survey_;
    QTimer timer_;
    bool isShowing_ = false;
};

} // namespace copse::editor
