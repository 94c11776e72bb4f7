#include "canvas/minimap.h"

#include "far_view.h"
#include "run/debugger.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

constexpr QSizeF kLargest(170, 110);
/// A very wide tree is stretched rather than shown as a line.
constexpr QSizeF kSmallest(48, 40);
constexpr int kPadding = 8;
constexpr int kCornerGap = 10;

} // namespace

Minimap::Minimap(const Scene& scene, Framing& framing, QWidget* canvas)
    : QWidget(canvas), scene_(&scene), framing_(&framing) {
    setObjectName("minimap");
    setCursor(Qt::PointingHandCursor);
    setAccessibleName(tr("Minimap"));
    marking_.setSingleShot(true);
    marking_.setInterval(kSlowRefreshMilliseconds); // Marking reads every card.
    connect(&marking_, &QTimer::timeout, this, [this] {
        marked_ = {};
        update();
    });
    hide();
}

void Minimap::setWanted(bool wanted) {
    isWanted_ = wanted;
    follow();
}

void Minimap::redraw() {
    picture_ = {};
    follow();
}

void Minimap::markSoon() {
    if (!marking_.isActive()) {
        marking_.start();
    }
}

void Minimap::follow() {
    const QRectF bounds = scene_->bounds();
    const QSizeF largest = kLargest.boundedTo(QSizeF(parentWidget()->size()) / 5);
    const QSize inner = bounds.size().scaled(largest, Qt::KeepAspectRatio).expandedTo(kSmallest).toSize();
    resize(inner + QSize(2 * kPadding, 2 * kPadding));
    move(parentWidget()->width() - width() - kCornerGap, Framing::kRoomForPath + kCornerGap);
    // While nearly all is in view, it would hide more than it shows.
    constexpr double kNearlyAll = 0.75;
    const QRectF seen = framing_->visibleArea() & bounds;
    setVisible(isHeld_ || (isWanted_ && seen.width() * seen.height() < kNearlyAll * bounds.width() * bounds.height()));
    update();
}

QTransform Minimap::toMap() const {
    const QRectF bounds = scene_->bounds();
    return QTransform::fromTranslate(kPadding, kPadding)
        .scale((width() - (2 * kPadding)) / bounds.width(), (height() - (2 * kPadding)) / bounds.height())
        .translate(-bounds.left(), -bounds.top());
}

void Minimap::mark() {
    const Theme& theme = Theme::current();
    marked_ = picture_;
    QPainter painter(&marked_);
    const QTransform transform = toMap();
    const auto fill = [&](const QColor& color, bool (*isMarked)(const Card&)) {
        // Thousands of cards share a few pixels, so those that touch on a level are filled as one.
        std::vector<QRect> runs;
        for (const Card& card : scene_->cards()) {
            if (isMarked(card)) {
                runs.resize(std::max<std::size_t>(runs.size(), card.level + 1));
                QRect& run = runs[card.level];
                const QRect box = transform.mapRect(card.rect).toAlignedRect();
                if (!run.intersects(box)) {
                    painter.fillRect(std::exchange(run, {}), color);
                }
                run |= box;
            }
        }
        std::ranges::for_each(runs, [&](const QRect& run) { painter.fillRect(run, color); });
    };
    fill(theme.running, [](const Card& card) { return card.glow.mark == Mark::Running; });
    fill(theme.accent, [](const Card& card) { return card.selected; });
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    if (const QSize pixels = size() * devicePixelRatioF(); picture_.size() != pixels) {
        marked_ = {};
        picture_ = QPixmap(pixels);
        picture_.setDevicePixelRatio(devicePixelRatioF());
        picture_.fill(Qt::transparent);
        QPainter painter(&picture_);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme.border);
        painter.setBrush(theme.panel);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
        painter.setTransform(toMap());
        paintFromAfar(painter, *scene_, scene_->bounds(), false);
    }
    if (marked_.isNull()) {
        mark();
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, marked_);
    painter.setPen(theme.muted);
    painter.setBrush(withOpacity(theme.text, 0.07));
    painter.drawRect(
        toMap().mapRect(framing_->visibleArea()).intersected(rect().adjusted(2, 2, -3, -3)).toAlignedRect());
}

void Minimap::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        picture_ = {};
    }
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    isHeld_ = true;
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    const QPointF within(std::clamp<double>(event->position().x(), 0, width()),
                         std::clamp<double>(event->position().y(), 0, height()));
    Camera& camera = framing_->camera();
    camera.pan((QRectF(parentWidget()->rect()).center() - camera.toView(toMap().inverted().map(within))).toPoint());
    emit panned();
}

void Minimap::mouseReleaseEvent(QMouseEvent* /*event*/) {
    isHeld_ = false;
    follow();
}

} // namespace copse::editor
