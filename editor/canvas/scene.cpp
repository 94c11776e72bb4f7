#include "canvas/scene.h"

#include "canvas/tidy_layout.h"
#include "document/text.h"
#include "style/theme.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace copse::editor {
namespace {

constexpr double kNarrowestCard = 116;
constexpr double kWidestCard = 320;
/// The rest is in the tooltip and the inspector; a few long summaries must not shrink the whole tree.
constexpr double kWidestSummary = 150;
constexpr double kRoomForComment = 8;

/// Hinting would make text change its width as the view zooms.
QFont unhinted(QFont font) {
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace

QFont Scene::titleFont() {
    return unhinted(uiFont(13, QFont::DemiBold));
}

QFont Scene::summaryFont() {
    return unhinted(uiFont(11));
}

void Scene::rebuild(const TreeDocument& document, Flow flow) {
    flow_ = flow;
    cards_.clear();
    indexOf_.clear();
    if (const std::optional<Node>& root = document.content().root) {
        addCards(document, *root, -1, 0);
    }
    for (const Problem& problem : document.analysis().problems) {
        if (const int card = problem.file == document.path() ? find(problem.node) : -1; card >= 0) {
            cards_[card].problem = std::max(cards_[card].problem.value_or(Severity::Warning), problem.severity);
        }
    }
    layOut();
}

int Scene::find(const std::string& id) const {
    const auto found = indexOf_.find(id);
    return found != indexOf_.end() ? found->second : -1;
}

int Scene::cardAt(QPointF point) const {
    const auto found = std::ranges::find_if(cards_, [point](const Card& card) { return card.rect.contains(point); });
    return found != cards_.end() ? static_cast<int>(found - cards_.begin()) : -1;
}

QPointF Scene::inPort(const QRectF& rect) const {
    return upright(QPointF(upright(rect).center().x(), upright(rect).top()));
}

QPointF Scene::outPort(const QRectF& rect) const {
    return upright(QPointF(upright(rect).center().x(), upright(rect).bottom()));
}

double Scene::siblingGap() const {
    return flow_ == Flow::TopDown ? 14 : 18;
}

double Scene::levelGap() const {
    return flow_ == Flow::TopDown ? 52 : 56;
}

void Scene::addCards(const TreeDocument& document, const Node& node, int parent, int order) {
    const auto index = static_cast<int>(cards_.size());
    Card card;
    card.id = node.id;
    card.type = document.typeNamed(node.type);
    card.title = card.type == nullptr && node.name.empty() ? toQt(node.type) : titleOf(node); // Shows a misspelling.
    card.summary = summaryOf(node, card.type);
    card.parent = parent;
    card.level = parent < 0 ? 0 : cards_[parent].level + 1;
    card.order = order;
    card.childCount = static_cast<int>(node.children.size());
    card.dimmed = node.disabled || (parent >= 0 && cards_[parent].dimmed);
    card.hasComment = !node.comment.empty();
    card.rect.setSize({widthOf(card) + (card.hasComment ? kRoomForComment : 0), kCardHeight});
    indexOf_.emplace(node.id, index);
    cards_.push_back(std::move(card));
    for (int child = 0; child < static_cast<int>(node.children.size()); ++child) {
        addCards(document, node.children[child], index, child);
    }
    cards_[index].end = static_cast<int>(cards_.size());
}

double Scene::widthOf(const Card& card) {
    double& width = widths_[{card.title, card.summary}];
    if (width == 0) {
        constexpr int kLongestShown = 80;
        const double title = QFontMetricsF(titleFont()).horizontalAdvance(card.title.left(kLongestShown));
        const double summary = QFontMetricsF(summaryFont()).horizontalAdvance(card.summary.left(kLongestShown));
        const double text = std::max(title, std::min(summary, kWidestSummary));
        width = std::clamp(2 * std::ceil((kTextLeft + text + kTextRight + 1) / 2), kNarrowestCard, kWidestCard);
    }
    return width;
}

void Scene::layOut() {
    std::vector<int> parents;
    std::vector<double> breadths;
    std::vector<double> levelDepths;
    for (const Card& card : cards_) {
        const QSizeF size = upright(card.rect).size();
        parents.push_back(card.parent);
        breadths.push_back(size.width());
        levelDepths.resize(std::max<std::size_t>(levelDepths.size(), card.level + 1));
        levelDepths[card.level] = std::max(levelDepths[card.level], size.height());
    }
    std::vector<double> levelStarts{0};
    for (const double depth : levelDepths) {
        levelStarts.push_back(levelStarts.back() + depth + levelGap());
    }
    const std::vector<double> centres = tidyLayout(parents, breadths, siblingGap());
    bounds_ = {};
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        Card& card = cards_[index];
        card.rect.moveTopLeft(
            upright(QPointF(std::round(centres[index] - (breadths[index] / 2)), levelStarts[card.level])));
        bounds_ |= card.rect;
    }
}

} // namespace copse::editor
