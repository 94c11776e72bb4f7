#include "navigation.h"

#include <algorithm>

namespace copse::editor {
namespace {

/// The ids on the same level of the same branch, in order. All tops and all notes make one row.
Ids rowOf(const Scene& scene, int index) {
    const std::vector<Card>& cards = scene.cards();
    const int level = index >= 0 ? cards[index].level : 0;
    int top = index;
    while (top >= 0 && cards[top].parent >= 0) {
        top = cards[top].parent;
    }
    Ids row;
    const auto candidates = level == 0 ? std::span(cards) : std::span(cards).subspan(top, cards[top].end - top);
    for (const Card& card : candidates) {
        if (card.level == level) {
            row.push_back(card.id());
        }
    }
    if (level == 0) {
        std::ranges::transform(scene.notes(), std::back_inserter(row), &NoteCard::id);
    }
    return row;
}

} // namespace

std::optional<Heading> headingOf(int key, Flow flow) {
    const bool isTopDown = flow == Flow::TopDown;
    switch (key) {
    case Qt::Key_Left: return isTopDown ? Heading::Before : Heading::ToParent;
    case Qt::Key_Right: return isTopDown ? Heading::After : Heading::ToChild;
    case Qt::Key_Up: return isTopDown ? Heading::ToParent : Heading::Before;
    case Qt::Key_Down: return isTopDown ? Heading::ToChild : Heading::After;
    default: return std::nullopt;
    }
}

std::string neighbourOf(const Scene& scene, const std::string& id, Heading heading) {
    const std::vector<Card>& cards = scene.cards();
    const int index = scene.find(id);
    const Ids row = rowOf(scene, index);
    const auto here = std::ranges::find(row, id);
    if (here == row.end()) {
        return row.empty() ? std::string() : row.front();
    }
    switch (heading) {
    case Heading::Before: return here != row.begin() ? *(here - 1) : std::string();
    case Heading::After: return here + 1 != row.end() ? *(here + 1) : std::string();
    case Heading::ToParent:
        return index >= 0 && cards[index].parent >= 0 ? cards[cards[index].parent].id() : std::string();
    default:
        return index >= 0 && !cards[index].node->children.empty() ? cards[index].node->children.front().id
                                                                  : std::string();
    }
}

} // namespace copse::editor
