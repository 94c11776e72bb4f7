#include "canvas/hit_test.h"

#include <QLineF>

#include <algorithm>

namespace copse::editor {
namespace {

constexpr double kPortRadius = 10;
/// However far the view is zoomed out, a target is this many pixels in radius.
constexpr double kSmallestTarget = 6;

double distanceToSegment(QPointF point, QPointF from, QPointF to) {
    const QPointF way = to - from;
    const double share = QPointF::dotProduct(point - from, way) / QPointF::dotProduct(way, way);
    return QLineF(point, from + (way * std::clamp(share, 0.0, 1.0))).length();
}

Part::Kind partOfCard(const Scene& scene, const Card& card, QPointF point, double reach) {
    constexpr double kPortsInset = 7;
    const bool isDeepInside = card.rect.adjusted(kPortsInset, kPortsInset, -kPortsInset, -kPortsInset).contains(point);
    const auto isAt = [&](QPointF port) { return !isDeepInside && QLineF(point, port).length() <= reach; };
    if (!card.node->children.empty() && scene.foldButton(card).adjusted(-2, -2, 2, 2).contains(point)) {
        return Part::Kind::FoldButton;
    }
    if (resultButtonAt(card, point)) {
        return Part::Kind::ResultButton;
    }
    if (isAt(breakpointSpotOf(card.rect)) && point.x() > card.rect.left() - kPortsInset) {
        return Part::Kind::BreakpointSpot;
    }
    if (card.takesChildren() && isAt(scene.outPort(card.rect))) {
        return Part::Kind::OutPort;
    }
    if (isAt(scene.inPort(card.rect))) {
        return Part::Kind::InPort;
    }
    return card.rect.contains(point) ? Part::Kind::Card : Part::Kind::Nothing;
}

} // namespace

QPointF along(const std::array<QPointF, 4>& curve, double t) {
    const double s = 1 - t;
    return (curve[0] * (s * s * s)) + (curve[1] * (3 * s * s * t)) + (curve[2] * (3 * s * t * t)) +
           (curve[3] * (t * t * t));
}

Part partAt(const Scene& scene, QPointF point, double zoom) {
    const std::vector<NoteCard>& notes = scene.notes();
    if (const auto note =
            std::ranges::find_if(notes, [point](const NoteCard& each) { return each.rect.contains(point); });
        note != notes.end()) {
        return {Part::Kind::Note, static_cast<int>(note - notes.begin())};
    }
    if (zoom < kZoomForDetail) {
        const int card = scene.cardAt(point);
        return {card >= 0 ? Part::Kind::Card : Part::Kind::Nothing, card};
    }
    constexpr double kFarthestButton = 64;
    const double reach = std::max(kPortRadius, kSmallestTarget / zoom);
    const QRectF around(point - QPointF(kFarthestButton, kFarthestButton),
                        QSizeF(2 * kFarthestButton, 2 * kFarthestButton));
    for (int index = 0; const Card& card : scene.cards()) {
        if (const Part::Kind kind =
                card.rect.intersects(around) ? partOfCard(scene, card, point, reach) : Part::Kind::Nothing;
            kind != Part::Kind::Nothing) {
            return {kind, index};
        }
        ++index;
    }
    const int child = wireAt(scene, point, reach);
    if (child < 0) {
        return {};
    }
    const bool isOnButton = QLineF(point, middleOfWire(scene, scene.cards()[child])).length() <= reach;
    return {isOnButton ? Part::Kind::CutButton : Part::Kind::Wire, child};
}

int wireAt(const Scene& scene, QPointF point, double reach) {
    constexpr int kSegments = 20;
    constexpr int kEndSegments = 3;
    int nearest = -1;
    for (int index = 0; const Card& card : scene.cards()) {
        if (card.parent >= 0 && (card.rect | scene.cards()[card.parent].rect).contains(point)) {
            const std::array<QPointF, 4> curve = scene.wireTo(card);
            for (int segment = kEndSegments; segment < kSegments - kEndSegments; ++segment) {
                const double distance = distanceToSegment(point, along(curve, segment / double{kSegments}),
                                                          along(curve, (segment + 1) / double{kSegments}));
                nearest = distance < reach ? index : nearest;
                reach = std::min(distance, reach);
            }
        }
        ++index;
    }
    return nearest;
}

QPointF middleOfWire(const Scene& scene, const Card& child) {
    return along(scene.wireTo(child), 0.5);
}

std::optional<Status> resultButtonAt(const Card& card, QPointF point) {
    for (std::size_t index = 0; index < card.resultCount(); ++index) {
        if (QLineF(point, resultButtonOf(card.rect, index, card.resultCount())).length() <= kResultButtonRadius + 2) {
            return kLeafResults.at(index);
        }
    }
    return std::nullopt;
}

std::string idOf(const Scene& scene, const Part& part) {
    switch (part.kind) {
    case Part::Kind::Nothing:
    case Part::Kind::Wire:
    case Part::Kind::CutButton: return {};
    case Part::Kind::Note: return scene.notes()[part.index].id;
    default: return scene.cards()[part.index].id();
    }
}

} // namespace copse::editor
