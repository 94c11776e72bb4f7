#pragma once

#include "widgets/theme.h"

#include <map>

namespace copse::editor {

/// What a review, such as of coverage or of changes, writes on a card.
struct Remark {
    enum class Tone : std::uint8_t { Good, Neutral, Other, Notable, Bad };

    Tone tone = Tone::Neutral;
    QString label; ///< A word or two.
    QString details;

    friend bool operator==(const Remark&, const Remark&) = default;
};

/// By node id.
using Remarks = std::map<std::string, Remark>;

inline QColor Theme::* colorOf(Remark::Tone tone) {
    switch (tone) {
    case Remark::Tone::Good: return &Theme::success;
    case Remark::Tone::Other: return &Theme::halted;
    case Remark::Tone::Notable: return &Theme::running;
    case Remark::Tone::Bad: return &Theme::failure;
    default: return &Theme::accent;
    }
}

} // namespace copse::editor
