#pragma once

#include "debugging/activity_bars.h"
#include "run/live_run.h"
#include "widgets/document_panel.h"
#include "widgets/shaped_texts.h"

class QScrollBar;

namespace copse::editor {

/// What the watched agent did and when, as bars that nest like the tree, with a lane below for the selected node.
/// Dragging scrubs the world.
class TimelinePanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit TimelinePanel(LiveRun& run, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {640, 160}; }
    /// Where the playhead stands at a tick.
    [[nodiscard]] double xOf(Tick tick) const;
    /// As they were last painted.
    [[nodiscard]] const std::vector<ActivityBar>& bars() const { return bars_; }
    [[nodiscard]] QRect rectOf(const ActivityBar& bar) const;
    /// Where the events are marked.
    [[nodiscard]] QRect eventRow() const;
    /// Null if no node is selected.
    [[nodiscard]] QRect selectedLane() const;

signals:
    /// With what could be expected of the thing under the pointer.
    void menuRequested(QPoint globalPosition, const copse::Json::Array& expectations);

protected:
    void refresh() override { update(); }
    void onSelectionChanged() override { update(); }

    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

    // In timeline_painting.cpp.
    void paintEvent(QPaintEvent* event) override;

private:
    static constexpr int kSideMargin = 14;
    static constexpr int kEventRowHeight = 12;
    static constexpr int kRulerHeight = 28;
    static constexpr int kLaneHeight = 20;
    static constexpr int kCaptionHeight = 15;
    static constexpr int kBarThickness = 10;

    [[nodiscard]] QRect track() const;
    [[nodiscard]] QRect barArea() const;
    // These give null for none.
    [[nodiscard]] const Node* selectedNode() const;
    [[nodiscard]] const ActivityBar* barAt(QPoint pixel) const;
    [[nodiscard]] const TimedEvent* eventAt(QPoint pixel) const;
    /// All that the selected node did over some ticks, both ends included.
    [[nodiscard]] debug::NodeEvents doingsOfSelected(Tick first, Tick last) const;
    /// A cell is a tick or, where ticks are narrower than that, a pixel.
    [[nodiscard]] Tick ticksInCell() const { return std::max<Tick>(1, span_ / track().width()); }
    [[nodiscard]] Tick tickAt(double x) const;
    [[nodiscard]] QString tooltipAt(QPoint pixel);
    void onAdvanced();
    /// Brings the bars and the scroll bars up to date.
    void layOut();
    void zoomBy(double factor, double x);

    void paintRuler(QPainter& painter) const;
    void paintInputs(QPainter& painter) const;
    void paintEvents(QPainter& painter) const;
    void paintBar(QPainter& painter, const ActivityBar& bar) const;
    void paintSelectedLane(QPainter& painter);
    void paintPlayhead(QPainter& painter) const;

    LiveRun* run_;
    std::vector<ActivityBar> bars_;
    std::deque<TimedEvent> events_;
    QScrollBar* across_;
    QScrollBar* down_;
    mutable ShapedTexts texts_;
    int barPitch_ = kLaneHeight;
    Tick left_ = 0;
    Tick span_ = 600;
    bool isZoomed_ = false; ///< By the user. Until then the span grows with the run.
    Tick shownTick_ = -1;
    bool isScrubbing_ = false;
};

} // namespace copse::editor
