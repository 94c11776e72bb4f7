#include "widgets/mark.h"

#include "widgets/theme.h"

namespace copse::editor {

Mark markOf(TraceEvent::Kind kind) {
    switch (kind) {
    case TraceEvent::Kind::Success: return Mark::Success;
    case TraceEvent::Kind::Failure: return Mark::Failure;
    case TraceEvent::Kind::Halt: return Mark::Halted;
    default: return Mark::Running;
    }
}

Mark markOf(Status status) {
    return markOf(static_cast<TraceEvent::Kind>(status));
}

QColor colorOf(Mark mark, const Theme& theme) {
    switch (mark) {
    case Mark::Running: return theme.running;
    case Mark::Success: return theme.success;
    case Mark::Failure: return theme.failure;
    case Mark::Halted: return theme.halted;
    default: return theme.wire;
    }
}

QString glyphOf(Mark mark) {
    switch (mark) {
    case Mark::Running: return "play";
    case Mark::Success: return "check";
    case Mark::Failure: return "cross";
    default: return "stop";
    }
}

} // namespace copse::editor
