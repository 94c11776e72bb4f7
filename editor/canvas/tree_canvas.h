#pragma once

#include "canvas/drop_target.h"
#include "debug/live_run.h"
#include "style/camera.h"

#include <QWidget>

namespace copse::editor {

/// Shows one tree with the watched agent's statuses, and edits it by mouse.
class TreeCanvas : public QWidget {
    Q_OBJECT

public:
    TreeCanvas(TreeDocument& document, const LiveRun& run, QWidget* parent = nullptr);

    [[nodiscard]] TreeDocument& document() const { return *document_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }

    /// Where a node is in the widget; null if there is no such node.
    [[nodiscard]] QRectF viewRectOf(const std::string& id) const;

    void setFlow(Flow flow);
    void fit();
    void zoomBy(double factor);
    /// Pans just enough to show a node.
    void reveal(const std::string& id);

signals:
    void subtreeActivated(const std::string& path);
    /// The node under the pointer, if any, has been selected.
    void menuRequested(QPoint globalPosition);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// What the mouse is doing, from press to release.
    struct Gesture {
        QPointF start;
        QPointF pointer;
        std::optional<Dragged> dragged{}; ///< Otherwise it pans.
        bool moved = false;
        std::optional<DropTarget> target{};
    };

    void rebuild();
    /// The card that should not move on screen as the document changes from what the scene shows.
    [[nodiscard]] int anchorCard() const;
    /// Pans as little as it can; not at all if the rectangle cannot fit.
    void bringIntoView(const QRectF& pixels);
    void zoomOutToShowAll(QPointF fixedPixel);
    /// Fits the tree, or as much of it as stays readable.
    void frame();
    void refreshGlows();
    void aim(QPointF pointer);
    void endGesture(bool completed);
    void paintRefusal(QPainter& painter, const QString& reason, QPointF pointer) const;
    [[nodiscard]] int cardUnder(QPointF pixel) const { return scene_.cardAt(camera_.toScene(pixel)); }
    [[nodiscard]] QString tooltipFor(const Card& card) const;

    TreeDocument* document_;
    const LiveRun* run_;
    Scene scene_;
    Flow flow_ = Flow::TopDown;
    Camera camera_;
    bool showsAllAtAnyCost_ = false; ///< The user has asked for a fit.
    std::optional<Gesture> gesture_;

    /// Which card shows each node of this file in the watched program. A subtree's cards can show several.
    std::optional<Program> mappedProgram_;
    std::vector<std::pair<NodeIndex, int>> cardOfNode_;
};

} // namespace copse::editor
