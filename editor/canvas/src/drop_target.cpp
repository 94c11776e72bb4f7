#include "canvas/drop_target.h"

#include "canvas/hit_test.h"

#include <algorithm>
#include <cmath>

namespace copse::editor {
namespace {

/// How far beside a card a drop still means "next to it".
constexpr double kReach = 90;
/// Less for a loose branch, so that it can be parked near the tree.
constexpr double kReachOfLoose = 30;
constexpr double kReachOfWire = 9;
/// The share of a card, at each end, that means "next to it" rather than "into it".
constexpr double kEdgeShare = 0.2;
constexpr double kHalfMarker = 24;

/// Works in upright coordinates: siblings along x, levels along y.
class DropFinder {
public:
    DropFinder(const Scene& scene, const TreeDocument& document, const Dragged& dragged, QPointF point)
        : scene_(&scene),
          document_(&document),
          dragged_(&dragged),
          point_(scene.upright(point)),
          isLifted_(scene.cards().size()) {
        for (const std::string& id : dragged.branches) {
            if (const int top = scene.find(id); top >= 0) {
                std::fill(isLifted_.begin() + top, isLifted_.begin() + card(top).end, true);
                reach_ = card(top).parent < 0 ? kReachOfLoose : reach_;
            }
        }
    }

    [[nodiscard]] std::optional<DropTarget> find() const {
        if (const int hit = scene_->cardAt(scene_->upright(point_));
            hit >= 0 && (!isLifted_[hit] || reach_ != kReachOfLoose)) {
            return onCard(hit);
        }
        if (const int child = wireAt(*scene_, scene_->upright(point_), kReachOfWire);
            child >= 0 && canWrap() && !isLifted_[child]) {
            return wrapping(child, scene_->upright(middleOfWire(*scene_, card(child))));
        }
        const double gap = scene_->levelGap();
        const int beside = nearestInBand(-gap / 2, gap / 2);
        const int above = nearestInBand(0, gap + Scene::kCardHeight + (gap / 2), true);
        const bool isBelowParent = above >= 0 && card(above).takesChildren();
        // Right below a parent with no children is its place, even with a cousin's child alongside.
        if (isBelowParent && card(above).end == above + 1 && sideways(above) == 0) {
            return into(above);
        }
        if (const int parent = parentSpanning(); parent >= 0) {
            return into(parent);
        }
        if (beside >= 0 && card(beside).parent >= 0) {
            return nextTo(beside);
        }
        if (isBelowParent) {
            return into(above);
        }
        return outside();
    }

private:
    [[nodiscard]] const Card& card(int index) const { return scene_->cards()[index]; }
    [[nodiscard]] int cardCount() const { return static_cast<int>(scene_->cards().size()); }
    [[nodiscard]] QRectF rectOf(int index) const { return scene_->upright(card(index).rect); }

    [[nodiscard]] double sideways(int index) const {
        return std::max({rectOf(index).left() - point_.x(), point_.x() - rectOf(index).right(), 0.0});
    }

    /// The one node that is dragged, if it has no children yet.
    [[nodiscard]] const Node* single() const {
        const Node* own = dragged_->branches.size() == 1 ? document_->node(dragged_->branches.front()) : nullptr;
        const Node* node = dragged_->node ? &*dragged_->node : own;
        return node != nullptr && node->children.empty() ? node : nullptr;
    }

    [[nodiscard]] bool canWrap() const { return single() != nullptr && !refusalToHold(*document_, single()->type, 1); }

    /// The nearest card with the point between `from` past its top (or its bottom) and `to` past its bottom.
    [[nodiscard]] int nearestInBand(double from, double to, bool fromBottom = false) const {
        int nearest = -1;
        for (int index = 0; index < cardCount(); ++index) {
            const QRectF rect = rectOf(index);
            const bool inBand =
                point_.y() >= (fromBottom ? rect.bottom() : rect.top()) + from && point_.y() < rect.bottom() + to;
            if (inBand && !isLifted_[index] && sideways(index) < (nearest < 0 ? reach_ : sideways(nearest))) {
                nearest = index;
            }
        }
        return nearest;
    }

    /// The card that has the point in a gap between two of its children, or on one of its wires.
    [[nodiscard]] int parentSpanning() const {
        for (int index = 0; index < cardCount() && reach_ == kReach; ++index) {
            const int next = card(index).end;
            if (card(index).parent >= 0 && next < card(card(index).parent).end && !isLifted_[card(index).parent] &&
                (rectOf(index) | rectOf(next)).contains(point_)) {
                return card(index).parent;
            }
        }
        const int child = wireAt(*scene_, scene_->upright(point_), kReachOfWire);
        return child >= 0 && !isLifted_[card(child).parent] ? card(child).parent : -1;
    }

    [[nodiscard]] std::optional<DropTarget> onCard(int index) const {
        if (std::ranges::find(dragged_->branches, card(index).id()) != dragged_->branches.end()) {
            return std::nullopt;
        }
        const QRectF rect = rectOf(index);
        const bool inMiddle =
            card(index).parent < 0 || std::abs(point_.x() - rect.center().x()) < rect.width() * (0.5 - kEdgeShare);
        if (inMiddle && !card(index).takesChildren() && dragged_->node && canWrap()) {
            return wrapping(index, {rect.center().x(), rect.top() - (scene_->levelGap() / 2)});
        }
        return card(index).parent < 0 || (inMiddle && card(index).takesChildren()) ? atEndOf(index) : nextTo(index);
    }

    [[nodiscard]] QLineF turned(const QLineF& line) const {
        return {scene_->upright(line.p1()), scene_->upright(line.p2())};
    }
    static QLineF across(QPointF centre) {
        return {centre - QPointF(kHalfMarker, 0), centre + QPointF(kHalfMarker, 0)};
    }

    [[nodiscard]] DropTarget at(int parent, std::size_t order, QLineF marker) const {
        const Spot spot{card(parent).id(), order};
        return {{spot},
                dragged_->node ? refusalToAdd(*document_, spot) : refusalToMove(*document_, dragged_->branches, spot),
                parent,
                turned(marker)};
    }

    [[nodiscard]] DropTarget besideCard(int index, bool after) const {
        const QRectF rect = rectOf(index);
        const double x = after ? rect.right() + (scene_->siblingGap() / 2) : rect.left() - (scene_->siblingGap() / 2);
        return at(card(index).parent, card(index).order + (after ? 1 : 0), {x, rect.top(), x, rect.bottom()});
    }

    [[nodiscard]] DropTarget nextTo(int index) const {
        return besideCard(index, point_.x() > rectOf(index).center().x());
    }

    [[nodiscard]] DropTarget atEndOf(int parent) const {
        int last = -1;
        for (int child = parent + 1; child < card(parent).end; child = card(child).end) {
            last = child;
        }
        const QPointF below(rectOf(parent).center().x(), rectOf(parent).bottom() + (scene_->levelGap() / 2));
        return last >= 0 ? besideCard(last, true) : at(parent, card(parent).node->children.size(), across(below));
    }

    /// Among the parent's children, wherever the point lies.
    [[nodiscard]] DropTarget into(int parent) const {
        const std::size_t order = childIndexAt(*scene_, parent, scene_->upright(point_));
        const std::vector<Node>& children = card(parent).node->children;
        return order < children.size() ? besideCard(scene_->find(children[order].id), false) : atEndOf(parent);
    }

    [[nodiscard]] DropTarget wrapping(int index, QPointF where) const {
        return {{{}, {card(index).id()}}, refusalToHold(*document_, single()->type, 1), -1, turned(across(where))};
    }

    [[nodiscard]] DropTarget outside() const {
        const double gap = scene_->levelGap();
        if (document_->root() == nullptr && dragged_->node) {
            return {};
        }
        if (document_->root() != nullptr && dragged_->node && point_.y() < 0 && point_.y() > -2 * gap &&
            sideways(0) < kReach) {
            return wrapping(0, {0, -gap / 2});
        }
        return {{{.parent = {}, .loose = point_ - QPointF(0, Scene::kCardHeight / 2)}}};
    }

    const Scene* scene_;
    const TreeDocument* document_;
    const Dragged* dragged_;
    QPointF point_;
    std::vector<bool> isLifted_;
    double reach_ = kReach;
};

} // namespace

std::optional<DropTarget> findDropTarget(const Scene& scene, const TreeDocument& document, const Dragged& dragged,
                                         QPointF point) {
    return DropFinder(scene, document, dragged, point).find();
}

std::size_t childIndexAt(const Scene& scene, int parent, QPointF point) {
    const std::vector<Card>& cards = scene.cards();
    for (int child = parent + 1; child < cards[parent].end; child = cards[child].end) {
        if (scene.upright(point).x() < scene.upright(cards[child].rect).center().x()) {
            return cards[child].order;
        }
    }
    return cards[parent].node->children.size();
}

} // namespace copse::editor
