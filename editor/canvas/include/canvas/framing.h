#pragma once

#include "canvas/scene.h"
#include "widgets/camera.h"

class QWidget;

namespace copse::editor {

/// Decides what part of a scene a view shows.
class Framing {
public:
    static constexpr double kLargestZoom = 2.5;

    Framing(const Scene& scene, const QWidget& view) : scene_(&scene), view_(&view) {}

    [[nodiscard]] Camera& camera() { return camera_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// Where a node or a note is in the view; null if it has no card.
    [[nodiscard]] QRectF viewRectOf(const std::string& id) const;
    [[nodiscard]] QRectF visibleArea() const;

    /// Fits the scene, or as much of it as stays readable.
    void frame();
    /// Fits all of it, however small that makes it.
    void fitAll();
    void fit(const QRectF& area);
    /// Pans as little as it can to show a node.
    void reveal(const std::string& id);
    /// Also zooms in, if the node is too small to read.
    void goTo(const std::string& id);

    /// Runs something that lays the scene out anew, and moves the camera so that the selection stays put.
    void holdStill(const TreeDocument& document, const std::function<void()>& relayOut);

private:
    /// Without the strip that a notice may cover.
    [[nodiscard]] QRectF clearView() const;
    [[nodiscard]] std::string anchorFor(const TreeDocument& document) const;
    void bringIntoView(const QRectF& pixels);
    void zoomOutToShowAll(QPointF fixedPixel);

    const Scene* scene_;
    const QWidget* view_;
    Camera camera_;
    bool showsAllAtAnyCost_ = false; ///< The user has asked for a fit.
};

/// How far a span must move to lie within another.
double shiftInto(double low, double high, double lowest, double highest);

} // namespace copse::editor
