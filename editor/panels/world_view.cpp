#include "panels/world_view.h"

#include "document/text.h"
#include "panels/draw_list_painter.h"
#include "style/theme.h"
#include "style/widgets.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace copse::editor {
namespace {

constexpr double kLargestZoom = 160;
constexpr int kFooterHeight = 24;
constexpr int kSideMargin = 10;

const char* gameKeyFor(int key) {
    switch (key) {
    case Qt::Key_W:
    case Qt::Key_Up: return "up";
    case Qt::Key_S:
    case Qt::Key_Down: return "down";
    case Qt::Key_A:
    case Qt::Key_Left: return "left";
    case Qt::Key_D:
    case Qt::Key_Right: return "right";
    case Qt::Key_Space: return "space";
    case Qt::Key_Shift: return "shift";
    default: return nullptr;
    }
}

} // namespace

WorldView::WorldView(LiveRun& run, QWidget* parent) : QWidget(parent), run_(&run) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(260, 160);
    setAccessibleName(tr("World"));
    connect(run_, &LiveRun::advanced, this, qOverload<>(&QWidget::update));
    connect(run_, &LiveRun::restarted, this, [this] {
        if (run_->simulation()->world().size() != fittedSize_) {
            fit();
        }
    });
    // A key that is let go while another widget or window has the focus would stay down for ever.
    connect(qApp, &QApplication::focusChanged, this, [this] { run_->releaseKeys(); });
}

void WorldView::setOverlay(const std::string& overlay, bool shown) {
    if (shown) {
        view_.hiddenOverlays.erase(overlay);
    } else {
        view_.hiddenOverlays.insert(overlay);
    }
    update();
}

void WorldView::fit() {
    if (const sim::Simulation* simulation = run_->simulation()) {
        fittedSize_ = simulation->world().size();
        camera_.fit({0, 0, fittedSize_.x, fittedSize_.y}, stage(), kLargestZoom);
    }
    update();
}

bool WorldView::play(const QKeyEvent& event) {
    const char* key = gameKeyFor(event.key());
    const bool down = event.type() == QEvent::KeyPress;
    if (key == nullptr ||
        (down && event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))) {
        return false;
    }
    if (!event.isAutoRepeat()) {
        run_->setKey(key, down);
    }
    return true;
}

QRect WorldView::stage() const {
    return rect().adjusted(kSideMargin, 2, -kSideMargin, -kFooterHeight);
}

std::optional<std::string> WorldView::agentUnder(QPointF pixel) const {
    constexpr double kReachPixels = 10;
    const QPointF point = camera_.toScene(pixel);
    const sim::Simulation* simulation = run_->simulation();
    return simulation != nullptr ? simulation->world().agentAt({point.x(), point.y()}, kReachPixels / camera_.zoom())
                                 : std::nullopt;
}

void WorldView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().panel);
    const sim::Simulation* simulation = run_->simulation();
    if (simulation == nullptr) {
        painter.end();
        paintHint(*this, tr("No world is running.\nOpen a scenario to see a tree at work."));
        return;
    }
    const QRect footer(kSideMargin, height() - kFooterHeight, width() - (2 * kSideMargin), kFooterHeight);
    painter.setFont(uiFont(11));
    painter.setPen(Theme::current().muted);
    const QString help = toQt(run_->setup()->type->controlsHelp) + tr(" · click an agent to watch it");
    painter.drawText(footer, Qt::AlignCenter, painter.fontMetrics().elidedText(help, Qt::ElideRight, footer.width()));

    view_.watched = run_->watched();
    view_.pixelsPerUnit = camera_.zoom();
    sim::DrawList list;
    simulation->world().draw(list, view_);
    painter.setClipRect(stage());
    paintDrawList(painter, list, camera_);
}

void WorldView::resizeEvent(QResizeEvent* /*event*/) {
    if (camera_.isFitted()) {
        fit();
    }
}

void WorldView::wheelEvent(QWheelEvent* event) {
    camera_.scroll(*event, kLargestZoom);
    update();
}

void WorldView::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(play(*event));
}

void WorldView::keyReleaseEvent(QKeyEvent* event) {
    event->setAccepted(play(*event));
}

void WorldView::mousePressEvent(QMouseEvent* event) {
    lastPointer_ = event->position();
    panning_ = false;
    // On the press, not the release: by then a running agent has moved on.
    if (const auto agent = agentUnder(event->position()); agent && event->button() == Qt::LeftButton) {
        run_->watch(*agent);
    }
}

void WorldView::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton)) {
        setCursor(agentUnder(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    panning_ = panning_ || (event->position() - lastPointer_).manhattanLength() >= QApplication::startDragDistance();
    if (panning_) {
        camera_.pan(event->position() - lastPointer_);
        lastPointer_ = event->position();
        setCursor(Qt::ClosedHandCursor);
        update();
    }
}

void WorldView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    unsetCursor();
}

void WorldView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (agentUnder(event->position())) {
        mousePressEvent(event);
    } else {
        fit();
    }
}

} // namespace copse::editor
