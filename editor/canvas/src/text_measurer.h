#pragma once

#include <QFontMetricsF>
#include <QString>

#include <algorithm>
#include <array>

namespace copse::editor {

/// Measures text. Shaping every label would be a third of the time that a huge tree takes to open, so after the first
/// thousand, Latin text is measured letter by letter, with a little to spare.
class TextMeasurer {
public:
    explicit TextMeasurer(const QFont& font) : metrics_(font) {}

    double widthOf(const QString& text) {
        constexpr int kMostShaped = 1000;
        constexpr double kSpare = 1.02;
        const auto isLatin = [this](QChar letter) { return letter.unicode() < advances_.size(); };
        if (++measured_ <= kMostShaped || !std::ranges::all_of(text, isLatin)) {
            return metrics_.horizontalAdvance(text);
        }
        double width = 0;
        for (const QChar letter : text) {
            double& advance = advances_.at(letter.unicode());
            advance = advance > 0 ? advance : metrics_.horizontalAdvance(letter);
            width += advance;
        }
        return width * kSpare;
    }

private:
    QFontMetricsF metrics_;
    std::array<double, 256> advances_{};
    int measured_ = 0;
};

} // namespace copse::editor
