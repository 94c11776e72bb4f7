#pragma once

#include "debug/live_run.h"
#include "style/camera.h"

#include <QWidget>

namespace copse::editor {

/// Paints any world from its draw list. A click watches an agent; a drag pans and the wheel zooms.
class WorldView : public QWidget {
    Q_OBJECT

public:
    explicit WorldView(LiveRun& run, QWidget* parent = nullptr);

    [[nodiscard]] QPointF toView(Vec2 point) const { return camera_.toView({point.x, point.y}); }
    [[nodiscard]] QSize sizeHint() const override { return {440, 340}; }

    [[nodiscard]] bool showsOverlay(const std::string& overlay) const { return view_.shows(overlay); }
    void setOverlay(const std::string& overlay, bool shown);
    void fit();

    /// Passes a key press or release on to the game. False if the game has no use for it.
    bool play(const QKeyEvent& event);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRect stage() const;
    [[nodiscard]] std::optional<std::string> agentUnder(QPointF pixel) const;

    LiveRun* run_;
    Camera camera_;
    sim::View view_;
    Vec2 fittedSize_;
    QPointF lastPointer_;
    bool panning_ = false;
};

} // namespace copse::editor
