#pragma once

#include "run/debugger.h"

#include <functional>

namespace copse::editor {

/// Refreshes a panel that is for reading: soon when the world is paused, a few times a second while it plays, and never
/// while the panel is out of sight.
class PacedRefresh : public QObject {
public:
    /// While it shows, the panel wishes for this `traceLevel`.
    PacedRefresh(Debugger& debugger, std::function<void()> refresh,
                 debug::TraceLevel traceLevel = debug::TraceLevel::Watched);

    void request();
    void setShowing(bool showing);

private:
    Debugger* debugger_;
    std::function<void()> refresh_;
    debug::TraceLevel traceLevel_;
    QTimer timer_;
    bool isShowing_ = false;
};

} // namespace copse::editor
