#pragma once

#include "debug/debugger.h"

class QWidget;

namespace copse::editor {

/// Asks when a breakpoint should stop, on what condition and for whom. Gives nothing if the user called it off.
std::optional<Breakpoint> askAboutBreakpoint(QWidget* parent, const Breakpoint& breakpoint, const QString& subject,
                                             const Debugger& debugger);

} // namespace copse::editor
