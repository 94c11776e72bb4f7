#pragma once

#include "run/debugger.h"

class QWidget;

namespace copse::editor {

/// Asks when a breakpoint should stop, on what condition and for whom. False if the user called it off.
bool askAboutBreakpoint(QWidget* parent, Breakpoint& breakpoint, const QString& subject, const Debugger& debugger);

} // namespace copse::editor
