// How the timeline is laid out, and how it takes input. Its look is in timeline_painting.cpp.

#include "debugging/timeline_panel.h"

#include "document/text.h"
#include "expectations.h"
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
        bars_.clear();
        events_.clear();
    });
    connect(run_, &LiveRun::happened, this, [this](const std::vector<TimedEvent>& events) {
        constexpr std::size_t kMostEvents = 5000;
        std::ranges::copy_if(events, std::back_inserter(events_),
                             [this](const TimedEvent& each) { return each.event["entity"].text() == run_->watched(); });
        while (events_.size() > kMostEvents) {
            events_.pop_front();
        }
    });
    connect(run_, &LiveRun::forked, this,
            [this](Tick tick) { std::erase_if(events_, [tick](const TimedEvent& each) { return each.tick > tick; }); });
    connect(down_, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    connect(across_, &QScrollBar::valueChanged, this, [this](int value) {
        left_ = value;
        update();
    });
}

QRect TimelinePanel::track() const {
    return rect().adjusted(kSideMargin, kRulerHeight, -kSideMargin, -kBarThickness);
}

double TimelinePanel::xOf(Tick tick) const {
    return track().left() + (static_cast<double>((tick - left_) * track().width()) / static_cast<double>(span_));
}

Tick TimelinePanel::tickAt(double x) const {
    return left_ + std::llround((x - track().left()) * static_cast<double>(span_) / track().width());
}

QRect TimelinePanel::eventRow() const {
    return {track().topLeft(), QSize(track().width(), kEventRowHeight)};
}

QRect TimelinePanel::selectedLane() const {
    return selectedNode() != nullptr
               ? QRect(track().left(), track().bottom() + 1 - kLaneHeight, track().width(), kLaneHeight)
               : QRect();
}

QRect TimelinePanel::barArea() const {
    return track().adjusted(0, kEventRowHeight, 0, selectedNode() != nullptr ? -kLaneHeight - kCaptionHeight : 0);
}

QRect TimelinePanel::rectOf(const ActivityBar& bar) const {
    const int left = qRound(xOf(std::max(bar.after, left_)));
    return {left, barArea().top() + (bar.depth * barPitch_) - down_->value(), std::max(1, qRound(xOf(bar.last)) - left),
            barPitch_ - 1};
}

const Node* TimelinePanel::selectedNode() const {
    return document() != nullptr && run_->trees().contains(document()->path()) ? document()->node(document()->current())
                                                                               : nullptr;
}

const ActivityBar* TimelinePanel::barAt(QPoint pixel) const {
    const auto found = std::ranges::find_if(bars_, [&](const ActivityBar& bar) { return rectOf(bar).contains(pixel); });
    return found != bars_.end() && barArea().contains(pixel) ? &*found : nullptr;
}

const TimedEvent* TimelinePanel::eventAt(QPoint pixel) const {
    constexpr double kReach = 6;
    const auto distanceTo = [&](const TimedEvent& each) {
        return each.event["entity"].text() == run_->watched() ? std::abs(xOf(each.tick) - pixel.x()) : kReach;
    };
    const auto nearest = std::ranges::min_element(events_, {}, distanceTo);
    return nearest != events_.end() && distanceTo(*nearest) < kReach && eventRow().adjusted(0, -2, 0, 0).contains(pixel)
               ? &*nearest
               : nullptr;
}

debug::NodeEvents TimelinePanel::doingsOfSelected(Tick first, Tick last) const {
    debug::NodeEvents doings;
    const debug::Pattern* seen = nullptr;
    for (Tick tick = first; tick <= last; ++tick) {
        const debug::Pattern* pattern = run_->target()->history().at(tick);
        if (std::exchange(seen, pattern) == pattern || pattern == nullptr || !pattern->program) {
            continue;
        }
        for (const NodeIndex node : run_->usesOf(*pattern->program, document()->nodesPath(), document()->current())) {
            doings.add(pattern->nodes[node]);
        }
    }
    return doings;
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
    const debug::Target& target = *run_->target();
    // The cells' bounds do not move as the view does.
    bars_ = activityBarsOf(target.history(), left_ / ticksInCell() * ticksInCell(),
                           std::min(left_ + span_, target.lastTick()), ticksInCell());
    const int depths = bars_.empty() ? 0 : std::ranges::max_element(bars_, {}, &ActivityBar::depth)->depth + 1;
    barPitch_ = std::clamp(barArea().height() / std::max(depths, 1), kCaptionHeight, kLaneHeight);
    down_->setRange(0, std::max(0, (depths * barPitch_) - barArea().height()));
    down_->setPageStep(barArea().height());
    down_->setVisible(down_->maximum() > 0);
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
    across_->setGeometry(kSideMargin, height() - kBarThickness, track().width(), kBarThickness);
    down_->setGeometry(width() - kBarThickness, kRulerHeight, kBarThickness, track().height());
}

QString TimelinePanel::tooltipAt(QPoint pixel) {
    using Kind = TraceEvent::Kind;
    if (const ActivityBar* bar = barAt(pixel)) {
        return tr("%1, ticks %2 to %3.\nDouble-click to go to it, or right-click to make a test of it.")
            .arg(toQt(NodeNames(bar->program).of(bar->source())), QString::number(bar->after + 1),
                 QString::number(bar->last));
    }
    if (const TimedEvent* event = eventAt(pixel)) {
        return tr("Tick %1: %2 %3")
            .arg(QString::number(event->tick), toQt(event->event["type"].text()), toQt(event->event["message"].text()));
    }
    if (run_->target() == nullptr || !selectedLane().contains(pixel)) {
        return tr("Drag to rewind. Ctrl and the wheel zooms.\nA diamond is an edit; a stroke is a key, a click or a "
                  "poke; a dot is an event.");
    }
    const QString title = nameOf(*document(), *selectedNode());
    const Tick first = tickAt(pixel.x() - 2);
    const debug::NodeEvents doings = doingsOfSelected(first, std::max(first, tickAt(pixel.x() + 2)));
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
        zoomBy(std::pow(1.3, notches.y()), std::max<double>(event->position().x(), kSideMargin));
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
    Json::Array expectations;
    if (const ActivityBar* bar = barAt(event->pos())) {
        expectations = expectationsOfRun(*run_->target(), bar->program, bar->node,
                                         std::clamp(tickAt(event->pos().x()), bar->after + 1, bar->last));
    } else if (const TimedEvent* happening = eventAt(event->pos())) {
        expectations = expectationsOfEvent(*run_->target(), *happening);
    }
    emit menuRequested(event->globalPos(), expectations);
}

void TimelinePanel::mousePressEvent(QMouseEvent* event) {
    isScrubbing_ = event->button() == Qt::LeftButton && run_->target() != nullptr;
    mouseMoveEvent(event);
}

void TimelinePanel::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const ActivityBar* bar = barAt(event->pos())) {
        run_->pointAt(Program(bar->program), bar->node);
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
