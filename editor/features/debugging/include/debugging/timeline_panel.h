#pragma once

#include "debugging/lanes.h"
#include "run/live_run.h"
#include "widgets/document_panel.h"

class QScrollBar;

namespace copse::editor {

/// What the watched agent did and when, in a lane for each action of the tree in front. Dragging scrubs the world.
class TimelinePanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit TimelinePanel(LiveRun& run, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {640, 160}; }
    /// Where the playhead stands at a tick.
    [[nodiscard]] double xOf(Tick tick) const;
    /// Null if the node has no lane.
    [[nodiscard]] QRect laneRectOf(const std::string& id) const;

signals:
    void nodeChosen(const std::string& file, const std::string& node);
    void menuRequested(QPoint globalPosition);

protected:
    void refresh() override { update(); }
    void onSelectionChanged() override;

    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    // In timeline_painting.cpp.
    void paintEvent(QPaintEvent* event) override;

private:
    static constexpr int kLabelWidth = 124;
    static constexpr int kRulerHeight = 28;
    static constexpr int kLaneHeight = 21;
    static constexpr int kBarThickness = 10;

    [[nodiscard]] QRect track() const;
    [[nodiscard]] QRect laneRect(std::size_t lane) const;
    [[nodiscard]] std::optional<std::size_t> laneAt(QPoint pixel) const;
    [[nodiscard]] Tick tickAt(double x) const;
    [[nodiscard]] QString tooltipAt(QPoint pixel);
    void onAdvanced();
    /// Brings the lanes and scroll bars up to date.
    void layOut();
    void zoomBy(double factor, double x);

    void paintRuler(QPainter& painter) const;
    void paintInputs(QPainter& painter) const;
    void paintLane(QPainter& painter, std::size_t lane);
    void paintPlayhead(QPainter& painter) const;

    LiveRun* run_;
    Lanes lanes_;
    QScrollBar* across_;
    QScrollBar* down_;
    Tick left_ = 0;
    Tick span_ = 600;
    bool isZoomed_ = false; ///< By the user. Until then the span grows with the run.
    Tick shownTick_ = -1;
    bool isScrubbing_ = false;
    bool revealsSelection_ = false;
};

} // namespace copse::editor
