#include "canvas/drop_target.h"

#include <algorithm>
#include <cmath>

namespace copse::editor {
namespace {

/// How far beside a card a drop still means "next to it".
constexpr double kReach = 220;
/// The share of a parent's card, at each end, that means "next to it" rather than "into it".
constexpr double kEdgeShare = 0.2;

/// Works in upright coordinates: siblings along x, levels along y.
class DropFinder {
public:
    DropFinder(const Scene& scene, const TreeDocument& document, const Dragged& dragged, QPointF point)
        : scene_(&scene), document_(&document), dragged_(&dragged), point_(scene.upright(point)) {}

    [[nodiscard]] std::optional<DropTarget> find() const {
        if (scene_->cards().empty()) {
            return DropTarget();
        }
        if (const int hit = scene_->cardAt(scene_->upright(point_)); hit >= 0) {
            return onCard(hit);
        }
        const double gap = scene_->levelGap();
        const int beside = nearestInBand(-gap / 2, gap / 2);
        const int above = nearestInBand(gap / 2, gap + Scene::kCardHeight + (gap / 2), true);
        // Right below a parent with no children is its place, even with a cousin's child alongside.
        if (above >= 0 && card(above).childCount == 0 && card(above).takesChildren() && sideways(above) == 0) {
            return into(above);
        }
        if (beside > 0) {
            return nextTo(beside);
        }
        if (above >= 0 && card(above).takesChildren()) {
            return into(above);
        }
        const bool overRoot = point_.y() < 0 && point_.y() > -2 * gap && sideways(0) < kReach;
        return overRoot && dragged_->id.empty() ? std::optional(aboveRoot()) : std::nullopt;
    }

private:
    [[nodiscard]] const Card& card(int index) const { return scene_->cards()[index]; }
    [[nodiscard]] QRectF rectOf(int index) const { return scene_->upright(card(index).rect); }

    [[nodiscard]] double sideways(int index) const {
        return std::max({rectOf(index).left() - point_.x(), point_.x() - rectOf(index).right(), 0.0});
    }

    /// The nearest card with the point between `from` past its top (or its bottom) and `to` past its bottom.
    [[nodiscard]] int nearestInBand(double from, double to, bool fromBottom = false) const {
        int nearest = -1;
        for (int index = 0; index < static_cast<int>(scene_->cards().size()); ++index) {
            const QRectF rect = rectOf(index);
            const bool inBand =
                point_.y() >= (fromBottom ? rect.bottom() : rect.top()) + from && point_.y() < rect.bottom() + to;
            if (inBand && sideways(index) < (nearest < 0 ? kReach : sideways(nearest))) {
                nearest = index;
            }
        }
        return nearest;
    }

    [[nodiscard]] std::optional<DropTarget> onCard(int index) const {
        if (card(index).id == dragged_->id) {
            return std::nullopt;
        }
        const QRectF rect = rectOf(index);
        const bool inMiddle = std::abs(point_.x() - rect.center().x()) < rect.width() * (0.5 - kEdgeShare);
        return index == 0 || (inMiddle && card(index).takesChildren()) ? atEndOf(index) : nextTo(index);
    }

    [[nodiscard]] DropTarget at(int parent, int order, QLineF marker) const {
        const Spot spot{card(parent).id, static_cast<std::size_t>(order)};
        return {spot,
                {},
                document_->refusal(spot, dragged_->id),
                parent,
                {scene_->upright(marker.p1()), scene_->upright(marker.p2())}};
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
        if (last >= 0) {
            return besideCard(last, true);
        }
        const QPointF below(rectOf(parent).center().x(), rectOf(parent).bottom() + (scene_->levelGap() / 2));
        return at(parent, 0, {below - QPointF(kHalfMarker, 0), below + QPointF(kHalfMarker, 0)});
    }

    /// Among the parent's children, wherever the point lies.
    [[nodiscard]] DropTarget into(int parent) const {
        for (int child = parent + 1; child < card(parent).end; child = card(child).end) {
            if (point_.x() < rectOf(child).center().x()) {
                return besideCard(child, false);
            }
        }
        return atEndOf(parent);
    }

    [[nodiscard]] DropTarget aboveRoot() const {
        const QPointF above(rectOf(0).center().x(), -scene_->levelGap() / 2);
        return {{},
                card(0).id,
                document_->wrapRefusal(card(0).id, dragged_->type),
                -1,
                {scene_->upright(above - QPointF(kHalfMarker, 0)), scene_->upright(above + QPointF(kHalfMarker, 0))}};
    }

    static constexpr double kHalfMarker = 24;

    const Scene* scene_;
    const TreeDocument* document_;
    const Dragged* dragged_;
    QPointF point_;
};

} // namespace

std::optional<DropTarget> findDropTarget(const Scene& scene, const TreeDocument& document, const Dragged& dragged,
                                         QPointF point) {
    return DropFinder(scene, document, dragged, point).find();
}

void drop(TreeDocument& document, const Dragged& dragged, const DropTarget& target) {
    if (!target.wraps.empty()) {
        document.wrap(target.wraps, dragged.type);
    } else if (dragged.id.empty()) {
        document.add(dragged.type, target.spot);
    } else {
        document.move(dragged.id, target.spot);
    }
}

} // namespace copse::editor
