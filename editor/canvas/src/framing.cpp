#include "canvas/framing.h"

#include <QWidget>

#include <cmath>
#include <utility>

namespace copse::editor {
namespace {

constexpr double kLargestFittedZoom = 1.1;
constexpr double kSmallestReadableZoom = 0.4;
constexpr double kZoomOfLargeTree = 0.6;
constexpr double kComfortableZoom = 0.9;
constexpr double kMargin = 26;

QRectF inset(const QRectF& rect, double by) {
    return rect.adjusted(by, by, -by, -by);
}

} // namespace

double shiftInto(double low, double high, double lowest, double highest) {
    return low < lowest ? lowest - low : std::min(highest - high, 0.0);
}

QRectF Framing::viewRectOf(const std::string& id) const {
    const QRectF rect = scene_->rectOf(id);
    return rect.isNull() ? rect : camera_.transform().mapRect(rect);
}

QRectF Framing::visibleArea() const {
    return camera_.transform().inverted().mapRect(QRectF(view_->rect()));
}

QRectF Framing::clearView() const {
    constexpr double kRoomForNotice = 32;
    return QRectF(view_->rect()).adjusted(0, 0, 0, -kRoomForNotice);
}

void Framing::frame() {
    const QRectF room = inset(clearView(), kMargin);
    fit(scene_->bounds());
    if (camera_.zoom() < kSmallestReadableZoom && !showsAllAtAnyCost_ && !scene_->cards().empty()) {
        // A large tree opens at its root, where it can be read.
        QRectF part = scene_->upright(QRectF({}, room.size() / kZoomOfLargeTree));
        part.moveLeft(-part.width() / 2);
        fit(scene_->upright(part));
    }
}

void Framing::fitAll() {
    showsAllAtAnyCost_ = true;
    frame();
}

void Framing::fit(const QRectF& area) {
    const QRectF room = inset(clearView(), kMargin);
    camera_.fit(area, room, kLargestFittedZoom);
    if (const QRectF all = scene_->bounds(); !all.isEmpty() && !room.isEmpty()) {
        camera_.allowZoomOutTo(std::min(room.width() / all.width(), room.height() / all.height()) / 2);
    }
}

void Framing::reveal(const std::string& id) {
    bringIntoView(viewRectOf(id));
}

void Framing::goTo(const std::string& id) {
    const QRectF pixels = viewRectOf(id);
    if (pixels.isNull()) {
        return;
    }
    const bool isTooSmall = camera_.zoom() < kZoomOfLargeTree;
    if (isTooSmall) {
        camera_.zoomBy(kComfortableZoom / camera_.zoom(), pixels.center(), kLargestZoom);
    }
    if (isTooSmall || !clearView().contains(pixels)) {
        camera_.pan((QRectF(view_->rect()).center() - pixels.center()).toPoint());
    }
}

void Framing::holdStill(const TreeDocument& document, const std::function<void()>& relayOut) {
    const std::string anchor = anchorFor(document);
    const QRectF before = viewRectOf(anchor);
    const QRectF boundsBefore = scene_->bounds();
    const bool wasAllInView = clearView().contains(camera_.transform().mapRect(boundsBefore));
    relayOut();
    const QRectF after = viewRectOf(anchor);
    if (boundsBefore.isNull() || scene_->bounds().isNull()) {
        frame();
        if (scene_->cards().size() == 1 && view_->isVisible()) { // A first node leaves room for the tree to grow.
            const double start = scene_->upright(camera_.transform().mapRect(scene_->bounds())).top();
            camera_.pan(scene_->upright(QPointF(0, std::round((2 * kMargin) - start))));
        }
        return;
    }
    if (scene_->bounds() == boundsBefore && after == before) {
        return;
    }
    camera_.pan(after.isNull() ? QPointF() : before.center() - after.center());
    // What was put down by hand must stay under the hand.
    const bool wasPinned = document.note(document.current()) != nullptr || document.spotOf(document.current()).loose;
    if (wasAllInView && !wasPinned) {
        if (anchor != document.current()) {
            bringIntoView(camera_.transform().mapRect(scene_->bounds()));
        }
        zoomOutToShowAll(after.isNull() ? camera_.toView({}) : viewRectOf(anchor).center());
    }
}

std::string Framing::anchorFor(const TreeDocument& document) const {
    // A node that kept its place stays put. One that was added or moved has no place to keep, so its parent does.
    // With neither, the origin does, which is where the root hangs.
    std::string selected = document.current();
    const Spot spot = document.spotOf(selected);
    if (const int index = scene_->find(selected); index >= 0 && !spot.loose) {
        const Card& card = scene_->cards()[index];
        if (card.parent == scene_->find(spot.parent) && std::cmp_equal(card.order, spot.index) &&
            (card.parent >= 0 || !card.loose)) {
            return selected;
        }
    }
    return scene_->find(spot.parent) >= 0 ? spot.parent : std::string();
}

void Framing::bringIntoView(const QRectF& pixels) {
    const QRectF view = clearView();
    if (pixels.isNull() || view.contains(pixels) || pixels.width() > view.width() || pixels.height() > view.height()) {
        return;
    }
    const QRectF room =
        inset(view, std::min({kMargin, (view.width() - pixels.width()) / 2, (view.height() - pixels.height()) / 2}));
    camera_.pan({shiftInto(pixels.left(), pixels.right(), room.left(), room.right()),
                 shiftInto(pixels.top(), pixels.bottom(), room.top(), room.bottom())});
}

void Framing::zoomOutToShowAll(QPointF fixedPixel) {
    const QRectF tree = camera_.transform().mapRect(scene_->bounds()).translated(-fixedPixel);
    const QRectF room = inset(clearView(), kMargin / 2).translated(-fixedPixel);
    const auto share = [](double available, double needed) {
        return needed > available && available > 0 ? available / needed : 1;
    };
    const double factor = std::min({share(-room.left(), -tree.left()), share(room.right(), tree.right()),
                                    share(-room.top(), -tree.top()), share(room.bottom(), tree.bottom())});
    // Near an edge, keeping the pixel where it is would shrink the tree far more than moving it a little does.
    constexpr double kLeastShare = 0.85;
    const double freeFactor = std::min(share(room.width(), tree.width()), share(room.height(), tree.height()));
    const bool pans = factor < freeFactor * kLeastShare;
    if (factor < 1 && camera_.zoom() * (pans ? freeFactor : factor) >= kSmallestReadableZoom) {
        camera_.zoomBy(pans ? freeFactor : factor, fixedPixel, kLargestZoom);
        bringIntoView(camera_.transform().mapRect(scene_->bounds()));
    }
}

} // namespace copse::editor
