// The look of the timeline.

#include "debugging/timeline_panel.h"
#include "document/text.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <QPainter>
#include <QScrollBar>
#include <QtMath>

namespace copse::editor {
namespace {

using EventKind = TraceEvent::Kind;

/// 1, 2 or 5 times a power of ten, in seconds if that is more than a few ticks.
Tick gridStep(double atLeast, Tick second) {
    const Tick unit = atLeast > static_cast<double>(second) / 3 ? second : 1;
    for (Tick power = unit;; power *= 10) {
        for (const Tick step : {power, 2 * power, 5 * power}) {
            if (static_cast<double>(step) >= atLeast) {
                return step;
            }
        }
    }
}

/// A stretch of a lane in which a node did one kind of thing.
struct Stretch {
    double left = 0;
    double right = 0;
};

/// Each result has a shape of its own too: success is in the upper half, failure in the lower, and a halt stands over
/// both.
void paintStretch(QPainter& painter, EventKind kind, Stretch stretch, const QRectF& lane) {
    constexpr double kNarrowest = 3;
    const QColor color = colorOf(markOf(kind), Theme::current());
    QRectF bar(QPointF(std::min(stretch.left, stretch.right - kNarrowest), lane.top() + 4),
               QPointF(stretch.right, lane.bottom() - 4));
    if (kind == EventKind::Success) {
        bar.adjust(0, -2, 0, -bar.height() / 2);
    } else if (kind == EventKind::Failure) {
        bar.adjust(0, bar.height() / 2, 0, 2);
    } else if (kind == EventKind::Halt) {
        bar.adjust(0, -2, 0, 2);
    }
    const bool isQuiet = kind == EventKind::Running || bar.width() > 4 * kNarrowest;
    const QColor fill = isQuiet ? mix(Theme::current().panel, color, kind == EventKind::Failure ? 0.5 : 0.7) : color;
    painter.fillRect(bar.toRect(), fill); // On whole pixels, which is far quicker when there are thousands.
}

} // namespace

void TimelinePanel::paintEvent(QPaintEvent* /*event*/) {
    layOut();
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().panel);
    if (run_->target() == nullptr || span_ == 0) {
        painter.end();
        paintHint(*this, tr("Once a tree runs, drag here to rewind it."));
        return;
    }
    run_->showTicks(left_, left_ + span_);
    painter.setFont(uiFont(11));
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (run_->inputs() != nullptr) {
        paintInputs(painter);
    }
    for (auto lane = static_cast<std::size_t>(down_->value() / kLaneHeight);
         lane < lanes_.all().size() && laneRect(lane).top() <= track().bottom(); ++lane) {
        paintLane(painter, lane);
    }
    painter.setClipping(false);
    paintPlayhead(painter);
}

void TimelinePanel::paintRuler(QPainter& painter) const {
    constexpr double kClosestPixels = 64;
    const Theme& theme = Theme::current();
    const debug::Target& target = *run_->target();
    const QRectF area = track();
    QRectF known = area;
    known.setRight(std::clamp(xOf(target.lastTick()), area.left(), area.right()));
    painter.fillRect(known, theme.canvas);
    const Tick step = gridStep(kClosestPixels * static_cast<double>(span_) / area.width(), target.ticksPerSecond());
    for (Tick tick = (left_ + step - 1) / step * step; tick <= left_ + span_; tick += step) {
        const double x = std::round(xOf(tick));
        painter.setPen(theme.border);
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
        if (std::abs(x - xOf(target.tick())) > 40) { // The playhead's own number would cover half of it.
            painter.setPen(theme.muted);
            painter.drawText(QRectF(x - 40, 2, 80, 18), Qt::AlignCenter, QString::number(tick));
        }
    }
    painter.setPen(theme.muted);
    const QRect corner(12, 2, kLabelWidth - 36, 18);
    painter.drawText(corner, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(toQt(target.watched()), Qt::ElideRight, corner.width()));
}

void TimelinePanel::paintInputs(QPainter& painter) const {
    const std::deque<sim::TimedInput>& inputs = run_->inputs()->recorded();
    const double y = kRulerHeight - 4;
    painter.setPen(Qt::NoPen);
    int lastStroke = -1;
    for (auto input = std::ranges::upper_bound(inputs, left_, {}, &sim::TimedInput::tick);
         input != inputs.end() && input->tick <= left_ + span_ + 1; ++input) {
        const double x = xOf(input->tick - 1);
        if (std::holds_alternative<sim::TreeChange>(input->input)) {
            painter.setBrush(Theme::current().text);
            painter.drawPolygon(QPolygonF({{x - 4, y}, {x, y - 4}, {x + 4, y}, {x, y + 4}}));
        } else if (lastStroke != qRound(x)) {
            lastStroke = qRound(x);
            painter.fillRect(QRectF(x - 0.75, y - 2.5, 1.5, 5), Theme::current().muted);
        }
    }
}

void TimelinePanel::paintLane(QPainter& painter, std::size_t lane) {
    const Theme& theme = Theme::current();
    const Lanes::Lane& shown = lanes_.all()[lane];
    const QRect row = laneRect(lane);
    painter.setClipRect(QRect(0, track().top(), width(), track().height()));
    if (shown.node->id == document()->current()) {
        painter.fillRect(row.adjusted(0, 0, track().right() - row.right(), 0), withOpacity(theme.accent, 0.12));
    }
    const QRect label(12, row.top(), kLabelWidth - 20, row.height());
    painter.setFont(uiFont(12));
    painter.setPen(shown.isGone || shown.node->disabled ? theme.muted : theme.text);
    painter.drawText(label, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(titleOf(*shown.node), Qt::ElideRight, label.width()));

    // A cell is a tick or, where ticks are narrower than that, a pixel. Its bounds do not move as the view does.
    const Tick ticksInCell = std::max<Tick>(1, span_ / track().width());
    const Tick first = left_ / ticksInCell * ticksInCell;
    std::vector<debug::NodeEvents> cells;
    for (Tick before = first; before < std::min(left_ + span_, run_->target()->lastTick()); before += ticksInCell) {
        cells.push_back(lanes_.doingsOf(lane, run_->target()->history(), before + 1, before + ticksInCell));
    }
    const auto edge = [&](auto cell) {
        return xOf(std::min(first + ((cell - cells.begin()) * ticksInCell), run_->target()->lastTick()));
    };
    painter.setClipRect(track());
    for (const EventKind kind : {EventKind::Running, EventKind::Failure, EventKind::Success, EventKind::Halt}) {
        const auto has = [kind](debug::NodeEvents doings) { return doings.has(kind); };
        for (auto from = std::ranges::find_if(cells, has); from != cells.end();) {
            const auto to = std::find_if_not(from, cells.end(), has);
            paintStretch(painter, kind, {edge(from), edge(to)}, row);
            from = std::find_if(to, cells.end(), has);
        }
    }
}

void TimelinePanel::paintPlayhead(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const Tick tick = run_->tick();
    if (tick < left_ || tick > left_ + span_) {
        return;
    }
    const double x = xOf(tick);
    painter.setPen(QPen(theme.accent, 1.5));
    painter.drawLine(QLineF(x, 19, x, track().bottom()));
    const QString number = QString::number(tick);
    painter.setFont(uiFont(11, QFont::DemiBold));
    QRectF pill(0, 2, painter.fontMetrics().horizontalAdvance(number) + 12, 17);
    pill.moveLeft(std::min(x - (pill.width() / 2), width() - pill.width() - 2));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.accent);
    painter.drawRoundedRect(pill, 4, 4);
    painter.setPen(theme.onAccent);
    painter.drawText(pill, Qt::AlignCenter, number);
}

} // namespace copse::editor
