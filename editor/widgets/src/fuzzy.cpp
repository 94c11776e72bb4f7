#include "widgets/fuzzy.h"

#include <algorithm>
#include <vector>

namespace copse::editor {
namespace {

/// Within a tier, the shorter name wins.
enum class Tier : std::uint8_t { None, Scattered, Slip, Inside, WordStarts, AtWord, Prefix, Whole };
constexpr int kTierSize = 100;

/// A name's letters and digits in lower case, and which of them start a word.
struct Letters {
    QString text;
    std::vector<bool> startsWord;

    explicit Letters(const QString& name) {
        for (QChar before = ' '; const QChar letter : name) {
            if (letter.isLetterOrNumber()) {
                text += letter.toLower();
                startsWord.push_back(!before.isLetterOrNumber() || (letter.isUpper() && !before.isUpper()));
            }
            before = letter;
        }
    }
};

/// Whether each typed letter starts a word, or follows the one that matched before it.
bool followsWords(const QString& typed, const Letters& name) {
    std::vector<bool> endsAt(name.startsWord.size());
    for (bool isFirst = true; const QChar letter : typed) {
        std::vector<bool> next(endsAt.size());
        bool hasEndedBefore = isFirst;
        for (int at = 0; at < name.text.size(); ++at) {
            next[at] =
                name.text[at] == letter && ((name.startsWord[at] && hasEndedBefore) || (at > 0 && endsAt[at - 1]));
            hasEndedBefore = hasEndedBefore || endsAt[at];
        }
        endsAt = std::move(next);
        isFirst = false;
    }
    return std::ranges::find(endsAt, true) != endsAt.end();
}

/// One letter too many, too few, wrong, or swapped with the next.
bool isOneSlipFromPrefix(QStringView typed, QStringView name) {
    const qsizetype same = std::ranges::mismatch(typed, name).in1 - typed.begin();
    typed = typed.mid(same);
    name = name.mid(same);
    const bool isSwapped = typed.size() > 1 && name.size() > 1 && typed[0] == name[1] && typed[1] == name[0];
    return name.startsWith(typed.mid(1)) || name.mid(1).startsWith(typed) || name.mid(1).startsWith(typed.mid(1)) ||
           (isSwapped && name.mid(2).startsWith(typed.mid(2)));
}

bool isScatteredIn(const QString& typed, const QString& name) {
    qsizetype at = -1;
    return std::ranges::all_of(typed, [&](QChar letter) { return (at = name.indexOf(letter, at + 1)) >= 0; });
}

Tier tierOf(const QString& typed, const Letters& name) {
    constexpr qsizetype kShortestWithSlip = 5;
    if (name.text.startsWith(typed)) {
        return name.text == typed ? Tier::Whole : Tier::Prefix;
    }
    const qsizetype at = name.text.indexOf(typed);
    if (at >= 0 && name.startsWord[at]) {
        return Tier::AtWord;
    }
    if (followsWords(typed, name)) {
        return Tier::WordStarts;
    }
    if (at >= 0) {
        return Tier::Inside;
    }
    if (typed.size() >= kShortestWithSlip && isOneSlipFromPrefix(typed, name.text)) {
        return Tier::Slip;
    }
    return name.text.startsWith(typed.front()) && isScatteredIn(typed, name.text) ? Tier::Scattered : Tier::None;
}

} // namespace

int fuzzyScore(const QString& typed, const QString& name) {
    const QString wanted = Letters(typed).text;
    if (wanted.isEmpty()) {
        return name.contains(typed.trimmed()) ? 1 : 0;
    }
    const Letters letters(name);
    const Tier tier = tierOf(wanted, letters);
    const int shortness = kTierSize - static_cast<int>(std::min<qsizetype>(letters.text.size(), kTierSize));
    return tier == Tier::None ? 0 : (static_cast<int>(tier) * kTierSize) + shortness;
}

} // namespace copse::editor
