#include "canvas/tree_canvas.h"

#include "canvas/scene_painter.h"
#include "document/text.h"
#include "style/widgets.h"

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>
#include <QToolTip>

#include <utility>

namespace copse::editor {
namespace {

constexpr double kLargestZoom = 2.5;
constexpr double kLargestFittedZoom = 1.1;
constexpr double kSmallestReadableZoom = 0.4;
constexpr double kMargin = 22;

QRectF inset(const QRectF& rect, double by) {
    return rect.adjusted(by, by, -by, -by);
}

/// How far a span must move to lie within another.
double shiftInto(double low, double high, double lowest, double highest) {
    return low < lowest ? lowest - low : std::min(highest - high, 0.0);
}

bool outshines(const Glow& a, const Glow& b) {
    return std::pair(a.mark == Mark::Running, a.strength) > std::pair(b.mark == Mark::Running, b.strength);
}

QString describe(Mark mark) {
    switch (mark) {
    case Mark::Running: return TreeCanvas::tr("Running");
    case Mark::Success: return TreeCanvas::tr("Succeeded");
    case Mark::Failure: return TreeCanvas::tr("Failed");
    case Mark::Halted: return TreeCanvas::tr("Halted");
    default: return {};
    }
}

} // namespace

TreeCanvas::TreeCanvas(TreeDocument& document, const LiveRun& run, QWidget* parent)
    : QWidget(parent), document_(&document), run_(&run) {
    setFocusPolicy(Qt::StrongFocus);
    setAcceptDrops(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 160);
    setAccessibleName(tr("Tree canvas"));
    connect(document_, &TreeDocument::changed, this, &TreeCanvas::rebuild);
    connect(document_, &TreeDocument::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(run_, &LiveRun::advanced, this, &TreeCanvas::refreshGlows);
    rebuild();
}

QRectF TreeCanvas::viewRectOf(const std::string& id) const {
    const int card = scene_.find(id);
    return card < 0 ? QRectF() : camera_.transform().mapRect(scene_.cards()[card].rect);
}

void TreeCanvas::setFlow(Flow flow) {
    flow_ = flow;
    rebuild();
    frame();
}

void TreeCanvas::fit() {
    showsAllAtAnyCost_ = true;
    frame();
}

void TreeCanvas::frame() {
    const QRectF room = inset(rect(), kMargin);
    camera_.fit(scene_.bounds(), room, kLargestFittedZoom);
    if (camera_.zoom() < kSmallestReadableZoom && !showsAllAtAnyCost_ && !scene_.cards().empty()) {
        // A large tree opens at its root, where it can be read.
        QRectF part = scene_.upright(QRectF({}, room.size() / kSmallestReadableZoom));
        part.moveLeft(-part.width() / 2);
        camera_.fit(scene_.upright(part), room, kLargestFittedZoom);
    }
    update();
}

void TreeCanvas::zoomBy(double factor) {
    camera_.zoomBy(factor, rect().center(), kLargestZoom);
    update();
}

void TreeCanvas::reveal(const std::string& id) {
    bringIntoView(viewRectOf(id));
}

void TreeCanvas::bringIntoView(const QRectF& pixels) {
    const QRectF view = rect();
    if (pixels.isNull() || view.contains(pixels) || pixels.width() > view.width() || pixels.height() > view.height()) {
        return;
    }
    const QRectF room =
        inset(view, std::min({kMargin, (view.width() - pixels.width()) / 2, (view.height() - pixels.height()) / 2}));
    camera_.pan({shiftInto(pixels.left(), pixels.right(), room.left(), room.right()),
                 shiftInto(pixels.top(), pixels.bottom(), room.top(), room.bottom())});
    update();
}

void TreeCanvas::zoomOutToShowAll(QPointF fixedPixel) {
    const QRectF tree = camera_.transform().mapRect(scene_.bounds()).translated(-fixedPixel);
    const QRectF room = inset(rect(), kMargin / 2).translated(-fixedPixel);
    const auto share = [](double available, double needed) {
        return needed > available && available > 0 ? available / needed : 1;
    };
    const double factor = std::min({share(-room.left(), -tree.left()), share(room.right(), tree.right()),
                                    share(-room.top(), -tree.top()), share(room.bottom(), tree.bottom())});
    if (factor < 1 && camera_.zoom() * factor >= kSmallestReadableZoom) {
        camera_.zoomBy(factor, fixedPixel, kLargestZoom);
    }
}

int TreeCanvas::anchorCard() const {
    // A node that kept its place stays put. One that was added or moved has no place to keep, so its parent does.
    const std::string& selected = document_->selection();
    const Spot spot = document_->spotOf(selected);
    if (const int index = scene_.find(selected); index >= 0) {
        const Card& card = scene_.cards()[index];
        if (card.parent == scene_.find(spot.parent) && std::cmp_equal(card.order, spot.index)) {
            return index;
        }
    }
    return std::max(scene_.find(spot.parent), scene_.cards().empty() ? -1 : 0);
}

void TreeCanvas::rebuild() {
    endGesture(false);
    const int anchor = anchorCard();
    const std::string anchorId = anchor >= 0 ? scene_.cards()[anchor].id : std::string();
    const QRectF before = viewRectOf(anchorId);
    const QRectF boundsBefore = scene_.bounds();
    const bool wasAllInView = QRectF(rect()).contains(camera_.transform().mapRect(boundsBefore));
    scene_.rebuild(*document_, flow_);
    if (const QRectF after = viewRectOf(anchorId); after.isNull()) {
        frame();
    } else if (scene_.bounds() != boundsBefore || after != before) {
        camera_.pan(before.center() - after.center());
        if (wasAllInView) {
            if (anchorId != document_->selection()) {
                bringIntoView(camera_.transform().mapRect(scene_.bounds()));
            }
            zoomOutToShowAll(viewRectOf(anchorId).center());
        }
        reveal(document_->selection());
    }
    mappedProgram_.reset();
    refreshGlows();
    update();
}

void TreeCanvas::refreshGlows() {
    if (!isVisible()) {
        return;
    }
    const Program* program = run_->activity().program();
    if (program == nullptr || mappedProgram_ != *program) {
        cardOfNode_.clear();
        mappedProgram_ = program != nullptr ? std::optional(*program) : std::nullopt;
        for (NodeIndex node = 0; program != nullptr && node < program->nodes().size(); ++node) {
            const NodeInfo& info = program->nodes()[node];
            if (const int card = *info.file == document_->path() ? scene_.find(info.source->id) : -1; card >= 0) {
                cardOfNode_.emplace_back(node, card);
            }
        }
    }
    const std::vector<Card>& cards = scene_.cards();
    std::vector<Glow> glows(cards.size());
    for (const auto& [node, card] : cardOfNode_) {
        if (const Glow glow = run_->activity().glowOf(node); outshines(glow, glows[card])) {
            glows[card] = glow;
        }
    }
    QRectF dirty;
    for (int index = 0; index < static_cast<int>(cards.size()); ++index) {
        const Card& card = cards[index];
        if (card.glow != glows[index]) {
            const bool wireChanges = (card.glow.mark == Mark::Running) != (glows[index].mark == Mark::Running);
            dirty |= wireChanges && card.parent >= 0 ? card.rect | cards[card.parent].rect : card.rect;
            scene_.setGlow(index, glows[index]);
        }
    }
    if (!dirty.isNull()) {
        const QRectF pixels = camera_.transform().mapRect(inset(dirty, -ScenePainter::kOverhang));
        update(inset(pixels, -2).intersected(rect()).toAlignedRect());
    }
}

QString TreeCanvas::tooltipFor(const Card& card) const {
    const Node& node = *document_->node(card.id);
    QStringList lines{card.summary.isEmpty() ? card.title : card.title + ": " + card.summary, describe(card.glow.mark),
                      toQt(node.comment.empty() && card.type != nullptr ? card.type->description : node.comment)};
    if (document_->subtreePathOf(node)) {
        lines << tr("Double-click to open it.");
    }
    for (const Problem& problem : document_->analysis().problems) {
        if (problem.node == card.id && problem.file == document_->path()) {
            lines << toQt(problem.message);
        }
    }
    lines.removeAll({});
    return plainTooltip(lines.join('\n'));
}

bool TreeCanvas::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const int card = gesture_ ? -1 : cardUnder(help->pos());
        QToolTip::showText(help->globalPos(), card >= 0 ? tooltipFor(scene_.cards()[card]) : QString(), this);
        return true;
    }
    return QWidget::event(event);
}

void TreeCanvas::paintEvent(QPaintEvent* event) {
    {
        QPainter painter(this);
        painter.fillRect(event->rect(), Theme::current().canvas);
        painter.setTransform(camera_.transform());
        const QRectF area = camera_.transform().inverted().mapRect(QRectF(event->rect()));
        const Dragged* dragged = gesture_ && gesture_->moved && gesture_->dragged ? &*gesture_->dragged : nullptr;
        const int lifted = dragged != nullptr ? scene_.find(dragged->id) : -1;

        ScenePainter scenePainter(painter, scene_, camera_.zoom());
        scenePainter.paintGrid(area);
        scenePainter.paintTree(area, scene_.find(document_->selection()), lifted);
        if (gesture_ && lifted >= 0) {
            scenePainter.paintGhost(scene_.cards()[lifted], camera_.toScene(gesture_->pointer));
        }
        if (gesture_ && gesture_->target) {
            scenePainter.paintDrop(*gesture_->target);
            painter.resetTransform();
            paintRefusal(painter, gesture_->target->refusal.value_or(QString()), gesture_->pointer);
        }
    }
    if (scene_.cards().empty()) {
        paintHint(*this, gesture_ && gesture_->target
                             ? tr("Let go to make it the root.")
                             : tr("This tree is empty.\nDrag a node here from the Nodes list."));
    }
}

void TreeCanvas::paintRefusal(QPainter& painter, const QString& reason, QPointF pointer) const {
    if (reason.isEmpty()) {
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font());
    QRectF pill(0, 0, painter.fontMetrics().horizontalAdvance(reason) + 20, 26);
    pill.moveCenter(pointer - QPointF(0, 30));
    pill.translate(shiftInto(pill.left(), pill.right(), 4, width() - 4),
                   shiftInto(pill.top(), pill.bottom(), 4, height() - 4));
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::current().failure);
    painter.drawRoundedRect(pill, 6, 6);
    painter.setPen(Theme::current().onAccent);
    painter.drawText(pill, Qt::AlignCenter, reason);
}

void TreeCanvas::resizeEvent(QResizeEvent* /*event*/) {
    if (camera_.isFitted()) {
        frame();
    }
}

void TreeCanvas::showEvent(QShowEvent* /*event*/) {
    refreshGlows();
}

void TreeCanvas::wheelEvent(QWheelEvent* event) {
    camera_.scroll(*event, kLargestZoom);
    aim(event->position());
    update();
}

void TreeCanvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape) {
        event->ignore();
    } else if (gesture_) {
        endGesture(false);
    } else {
        document_->select({});
    }
}

void TreeCanvas::contextMenuEvent(QContextMenuEvent* event) {
    endGesture(false);
    if (event->reason() == QContextMenuEvent::Mouse) {
        const int card = cardUnder(event->pos());
        document_->select(card >= 0 ? scene_.cards()[card].id : std::string());
    }
    emit menuRequested(event->globalPos());
}

void TreeCanvas::mousePressEvent(QMouseEvent* event) {
    if (gesture_ || (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton)) {
        return;
    }
    Gesture gesture{event->position(), event->position()};
    if (const int card = cardUnder(event->position()); card >= 0 && event->button() == Qt::LeftButton) {
        gesture.dragged = Dragged{scene_.cards()[card].id, {}};
        document_->select(gesture.dragged->id);
    }
    gesture_ = std::move(gesture);
}

void TreeCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (!gesture_ || (!gesture_->moved &&
                      (event->position() - gesture_->start).manhattanLength() < QApplication::startDragDistance())) {
        return;
    }
    gesture_->moved = true;
    setCursor(Qt::ClosedHandCursor);
    if (!gesture_->dragged) {
        camera_.pan(event->position() - gesture_->pointer);
    }
    aim(event->position());
}

void TreeCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!gesture_ || event->buttons() != Qt::NoButton) {
        return;
    }
    if (!gesture_->moved && !gesture_->dragged && event->button() == Qt::LeftButton) {
        document_->select({});
    }
    aim(event->position());
    endGesture(true);
}

void TreeCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const int card = cardUnder(event->position());
    const auto path = card >= 0 ? document_->subtreePathOf(*document_->node(scene_.cards()[card].id)) : std::nullopt;
    if (path && event->button() == Qt::LeftButton) {
        emit subtreeActivated(*path);
    } else {
        mousePressEvent(event);
    }
}

void TreeCanvas::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasFormat(kNodeTypeMimeType)) {
        const Dragged added{{}, event->mimeData()->data(kNodeTypeMimeType).toStdString()};
        gesture_ = Gesture{event->position(), event->position(), added, true};
        event->acceptProposedAction();
    }
}

void TreeCanvas::dragMoveEvent(QDragMoveEvent* event) {
    aim(event->position());
    event->setAccepted(gesture_ && gesture_->target && !gesture_->target->refusal);
}

void TreeCanvas::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    endGesture(false);
}

void TreeCanvas::dropEvent(QDropEvent* event) {
    aim(event->position());
    endGesture(true);
    setFocus();
    event->acceptProposedAction();
}

void TreeCanvas::aim(QPointF pointer) {
    if (!gesture_ || !gesture_->moved) {
        return;
    }
    gesture_->pointer = pointer;
    gesture_->target = gesture_->dragged && QRectF(rect()).contains(pointer)
                           ? findDropTarget(scene_, *document_, *gesture_->dragged, camera_.toScene(pointer))
                           : std::nullopt;
    update();
}

void TreeCanvas::endGesture(bool completed) {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    if (!gesture) {
        return;
    }
    unsetCursor();
    update();
    if (completed && gesture->dragged && gesture->target) {
        drop(*document_, *gesture->dragged, *gesture->target);
    }
}

} // namespace copse::editor
