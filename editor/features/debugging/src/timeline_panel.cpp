// How the timeline is laid out, and how it takes input. Its look is in timeline_painting.cpp.

#include "debugging/timeline_panel.h"

#include "document/text.h"
#include "widgets/widgets.h"

#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>
#include <utility>

namespace copse::editor {
namespace {

constexpr Tick kNarrowestSpan = 12;
constexpr int kFirstSeconds = 5;
constexpr int kWidestSecondsUnasked = 80;

} // namespace

TimelinePanel::TimelinePanel(LiveRun& run, QWidget* parent)
    : DocumentPanel(parent),
      run_(&run),
      lanes_(run),
      across_(new QScrollBar(Qt::Horizontal, this)),
      down_(new QScrollBar(Qt::Vertical, this)) {
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(280, 80);
    setAccessibleName(tr("Timeline"));
    across_->hide();
    down_->hide();
    down_->setSingleStep(kLaneHeight);
    connect(run_, &LiveRun::advanced, this, &TimelinePanel::onAdvanced);
    connect(run_, &LiveRun::historyGrew, this, qOverload<>(&QWidget::update));
    connect(run_, &LiveRun::restarted, this, [this] {
        isZoomed_ = false;
        span_ = 0;
        shownTick_ = -1;
    });
    connect(down_, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    connect(across_, &QScrollBar::valueChanged, this, [this](int value) {
        left_ = value;
        update();
    });
}

QRect TimelinePanel::track() const {
    return rect().adjusted(kLabelWidth, kRulerHeight, -22, -kBarThickness);
}

double TimelinePanel::xOf(Tick tick) const {
    return track().left() + (static_cast<double>((tick - left_) * track().width()) / static_cast<double>(span_));
}

Tick TimelinePanel::tickAt(double x) const {
    return left_ + std::llround((x - track().left()) * static_cast<double>(span_) / track().width());
}

QRect TimelinePanel::laneRect(std::size_t lane) const {
    return {0, kRulerHeight + (static_cast<int>(lane) * kLaneHeight) - down_->value(), width(), kLaneHeight};
}

QRect TimelinePanel::laneRectOf(const std::string& id) const {
    const std::vector<Lanes::Lane>& lanes = lanes_.all();
    const auto found = std::ranges::find_if(lanes, [&id](const Lanes::Lane& lane) { return lane.node->id == id; });
    return found != lanes.end() ? laneRect(found - lanes.begin()) : QRect();
}

std::optional<std::size_t> TimelinePanel::laneAt(QPoint pixel) const {
    const auto lane = static_cast<std::size_t>((pixel.y() - kRulerHeight + down_->value()) / kLaneHeight);
    return pixel.y() >= kRulerHeight && lane < lanes_.all().size() ? std::optional(lane) : std::nullopt;
}

void TimelinePanel::onSelectionChanged() {
    revealsSelection_ = true;
    update();
}

void TimelinePanel::onAdvanced() {
    const debug::Target* target = run_->target();
    if (target == nullptr) {
        return;
    }
    const Tick second = target->ticksPerSecond();
    if (!isZoomed_) { // It doubles, rather than creep, and never shrinks under the user's hand.
        span_ = std::max({span_, kFirstSeconds * second, Tick{60}});
        while (span_ < target->lastTick() - target->firstTick() &&
               span_ < kWidestSecondsUnasked * std::max(second, Tick{8})) {
            span_ *= 2;
        }
    }
    const Tick tick = target->tick();
    const bool hasMoved = shownTick_ != tick;
    shownTick_ = tick;
    if (hasMoved && (tick < left_ || tick > left_ + span_)) {
        const Tick margin = isScrubbing_ ? 0 : span_ / 4;
        left_ = tick < left_ ? tick - margin : tick + margin - span_;
    }
    const Tick end = std::max(target->lastTick() + (span_ / 4), target->firstTick() + span_);
    const Tick rightmost = span_ >= target->lastTick() - target->firstTick() ? target->firstTick() : end - span_;
    left_ = std::clamp(left_, target->firstTick(), rightmost);
    const QSignalBlocker quiet(across_);
    across_->setRange(static_cast<int>(target->firstTick()), static_cast<int>(rightmost));
    across_->setPageStep(static_cast<int>(span_));
    across_->setValue(static_cast<int>(left_));
    across_->setVisible(rightmost > target->firstTick());
    update();
}

void TimelinePanel::layOut() {
    const debug::Target* target = run_->target();
    const bool isRun = document() != nullptr && run_->trees().contains(document()->path());
    lanes_.list(isRun ? document() : nullptr, target != nullptr ? target->trace().pattern.program : std::nullopt);
    down_->setRange(0, std::max(0, (static_cast<int>(lanes_.all().size()) * kLaneHeight) - track().height()));
    down_->setPageStep(track().height());
    down_->setVisible(down_->maximum() > 0);
    QRect lane;
    if (isRun && revealsSelection_) {
        revealsSelection_ = false;
        lane = laneRectOf(document()->current());
    }
    if (!lane.isNull()) {
        down_->setValue(down_->value() +
                        std::min(lane.top() - track().top(), std::max(0, lane.bottom() - track().bottom())));
    }
}

void TimelinePanel::zoomBy(double factor, double x) {
    const debug::Target& target = *run_->target();
    const Tick under = tickAt(x);
    const Tick widest = std::max((target.lastTick() - target.firstTick()) * 21 / 20, span_);
    span_ = std::clamp<Tick>(std::llround(static_cast<double>(span_) / factor), kNarrowestSpan, widest);
    left_ += under - tickAt(x);
    isZoomed_ = true;
    onAdvanced();
}

void TimelinePanel::resizeEvent(QResizeEvent* /*event*/) {
    across_->setGeometry(kLabelWidth, height() - kBarThickness, track().width(), kBarThickness);
    down_->setGeometry(width() - kBarThickness, kRulerHeight, kBarThickness, track().height());
}

QString TimelinePanel::tooltipAt(QPoint pixel) {
    using Kind = TraceEvent::Kind;
    const std::optional<std::size_t> lane = laneAt(pixel);
    if (run_->target() == nullptr || !lane) {
        return tr(
            "Drag to rewind. Ctrl and the wheel zooms.\nA diamond is an edit; a stroke is a key, a click or a poke.");
    }
    const QString title = titleOf(*lanes_.all()[*lane].node);
    if (pixel.x() < kLabelWidth) {
        return lanes_.all()[*lane].isGone ? tr("%1 has been deleted since.").arg(title) : title;
    }
    const Tick first = tickAt(pixel.x() - 2);
    const debug::NodeEvents doings =
        lanes_.doingsOf(*lane, run_->target()->history(), first, std::max(first, tickAt(pixel.x() + 2)));
    QStringList did;
    for (const auto& [kind, word] : {std::pair(Kind::Start, tr("started")), std::pair(Kind::Running, tr("running")),
                                     std::pair(Kind::Success, tr("succeeded")), std::pair(Kind::Failure, tr("failed")),
                                     std::pair(Kind::Halt, tr("halted"))}) {
        if (doings.has(kind)) {
            did << word;
        }
    }
    return did.isEmpty() ? QString()
                         : tr("%1, near tick %2: %3").arg(title, QString::number(tickAt(pixel.x())), did.join(", "));
}

bool TimelinePanel::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return DocumentPanel::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTooltip(tooltipAt(help->pos())), this);
    return true;
}

void TimelinePanel::wheelEvent(QWheelEvent* event) {
    constexpr double kNotch = 120;
    const QPointF notches = QPointF(event->angleDelta()) / kNotch;
    if (run_->target() == nullptr) {
        return;
    }
    const bool isSideways =
        event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y());
    if (isSideways) {
        left_ -= std::llround((notches.x() + notches.y()) * static_cast<double>(span_) / 10);
        onAdvanced();
    } else if (event->modifiers().testFlag(Qt::ControlModifier) || down_->maximum() == 0) {
        zoomBy(std::pow(1.3, notches.y()), std::max<double>(event->position().x(), kLabelWidth));
    } else {
        down_->setValue(down_->value() - qRound(notches.y() * kLaneHeight));
    }
}

void TimelinePanel::keyPressEvent(QKeyEvent* event) {
    const debug::Target* target = run_->target();
    switch (target != nullptr ? event->key() : 0) {
    case Qt::Key_Left: run_->seek(target->tick() - 1); break;
    case Qt::Key_Right: run_->seek(target->tick() + 1); break;
    case Qt::Key_PageUp: run_->seek(target->tick() - target->ticksPerSecond()); break;
    case Qt::Key_PageDown: run_->seek(target->tick() + target->ticksPerSecond()); break;
    case Qt::Key_Home: run_->seek(target->firstTick()); break;
    case Qt::Key_End: run_->seek(target->lastTick()); break;
    case Qt::Key_Up: down_->triggerAction(QScrollBar::SliderSingleStepSub); break;
    case Qt::Key_Down: down_->triggerAction(QScrollBar::SliderSingleStepAdd); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(2, xOf(target->tick())); break;
    case Qt::Key_Minus: zoomBy(0.5, xOf(target->tick())); break;
    default: event->ignore();
    }
}

void TimelinePanel::contextMenuEvent(QContextMenuEvent* event) {
    emit menuRequested(event->globalPos());
}

void TimelinePanel::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || run_->target() == nullptr) {
        return;
    }
    isScrubbing_ = event->position().x() >= kLabelWidth - kBarThickness;
    if (isScrubbing_) {
        mouseMoveEvent(event);
    } else if (const std::optional<std::size_t> lane = laneAt(event->pos()); lane && !lanes_.all()[*lane].isGone) {
        emit nodeChosen(std::string(lanes_.file()), std::string(lanes_.all()[*lane].node->id));
    }
}

void TimelinePanel::mouseMoveEvent(QMouseEvent* event) {
    if (const Tick tick = tickAt(event->position().x()); isScrubbing_ && (tick != run_->tick() || run_->isPlaying())) {
        run_->seek(tick);
    }
}

void TimelinePanel::mouseReleaseEvent(QMouseEvent* /*event*/) {
    isScrubbing_ = false;
}

} // namespace copse::editor
