#include "canvas/scene_painter.h"

#include "style/icons.h"

#include <QPainterPath>
#include <QtMath>

#include <cmath>
#include <map>

namespace copse::editor {
namespace {

constexpr double kCornerRadius = 8;
/// Below this zoom text is unreadable, and cards become plain boxes that are drawn in batches.
constexpr double kZoomForDetail = 0.28;
constexpr double kDimOpacity = 0.4;

QString glyphOf(Mark mark) {
    switch (mark) {
    case Mark::Running: return "play";
    case Mark::Success: return "check";
    case Mark::Failure: return "cross";
    default: return "stop";
    }
}

QRectF grown(const QRectF& rect, double by) {
    return rect.adjusted(-by, -by, by, by);
}

} // namespace

ScenePainter::ScenePainter(QPainter& painter, const Scene& scene, double zoom)
    : painter_(&painter), scene_(&scene), theme_(&Theme::current()), zoom_(zoom) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, zoom >= kZoomForDetail);
}

void ScenePainter::paintGrid(const QRectF& area) {
    constexpr double kClosestPixels = 18;
    double spacing = 24;
    while (spacing * zoom_ < kClosestPixels) {
        spacing *= 2;
    }
    std::vector<QPointF> dots;
    for (int row = qFloor(area.top() / spacing); row <= qCeil(area.bottom() / spacing); ++row) {
        for (int column = qFloor(area.left() / spacing); column <= qCeil(area.right() / spacing); ++column) {
            dots.emplace_back(column * spacing, row * spacing);
        }
    }
    painter_->save();
    painter_->setRenderHint(QPainter::Antialiasing, false);
    painter_->setPen(QPen(mix(theme_->canvas, theme_->wire, 0.55), 0));
    painter_->drawPoints(dots.data(), static_cast<int>(dots.size()));
    painter_->restore();
}

void ScenePainter::paintTree(const QRectF& area, int selected, int lifted) {
    if (zoom_ < kZoomForDetail) {
        paintFromAfar(area, selected);
        return;
    }
    const QRectF reach = grown(area, kOverhang);
    paintWires(reach, false);
    paintWires(reach, true);
    const std::vector<Card>& cards = scene_->cards();
    for (int index = 0; index < static_cast<int>(cards.size()); ++index) {
        const Card& card = cards[index];
        if (!card.rect.intersects(reach)) {
            continue;
        }
        if (index == selected) {
            painter_->setPen(QPen(theme_->accent, 1.6));
            painter_->setBrush(Qt::NoBrush);
            painter_->drawRoundedRect(grown(card.rect, 4), kCornerRadius + 3.5, kCornerRadius + 3.5);
        }
        const bool isLifted = lifted >= 0 && index >= lifted && index < cards[lifted].end;
        painter_->setOpacity(card.dimmed || isLifted ? kDimOpacity : 1);
        paintCard(card);
        paintPorts(card);
        painter_->setOpacity(1);
        paintMarks(card);
    }
}

void ScenePainter::paintDrop(const DropTarget& target) {
    const QColor color = target.refusal ? theme_->failure : theme_->accent;
    painter_->setBrush(Qt::NoBrush);
    if (target.parent >= 0) {
        const QRectF& parent = scene_->cards()[target.parent].rect;
        const bool liesAcross = scene_->upright(target.marker.p1()).y() == scene_->upright(target.marker.p2()).y();
        painter_->setPen(QPen(color, 2, Qt::DotLine, Qt::RoundCap));
        painter_->drawPath(wire(scene_->outPort(parent), liesAcross ? target.marker.center() : target.marker.p1()));
        painter_->setPen(QPen(color, 2));
        painter_->drawRoundedRect(parent, kCornerRadius, kCornerRadius);
    }
    if (!target.marker.isNull()) {
        painter_->setPen(QPen(color, 4, Qt::SolidLine, Qt::RoundCap));
        painter_->drawLine(target.marker);
    }
}

void ScenePainter::paintGhost(Card card, QPointF pointer) {
    card.rect.moveTopLeft(pointer + QPointF(12, 10)); // Clear of the pointer, so that it never hides the marker.
    card.glow = {};
    painter_->setOpacity(0.88);
    paintCard(card);
    painter_->setOpacity(1);
}

QColor ScenePainter::colorOf(Mark mark) const {
    switch (mark) {
    case Mark::Running: return theme_->running;
    case Mark::Success: return theme_->success;
    case Mark::Failure: return theme_->failure;
    case Mark::Halted: return theme_->halted;
    default: return theme_->wire;
    }
}

QPainterPath ScenePainter::wire(QPointF from, QPointF to) const {
    const QPointF bend = scene_->upright(QPointF(0, 0.6 * scene_->upright(to - from).y()));
    QPainterPath path(from);
    path.cubicTo(from + bend, to - bend, to);
    return path;
}

void ScenePainter::paintFromAfar(const QRectF& area, int selected) {
    const std::vector<Card>& cards = scene_->cards();
    std::vector<QLineF> wires;
    std::map<QRgb, std::vector<QRectF>> boxes;
    for (const Card& card : cards) {
        const QRectF& parent = cards[std::max(card.parent, 0)].rect;
        if (card.parent >= 0 && (card.rect | parent).intersects(area)) {
            wires.emplace_back(scene_->outPort(parent), scene_->inPort(card.rect));
        }
        if (card.rect.intersects(area)) {
            const QColor idle = mix(theme_->card, theme_->accentOf(card.type), card.dimmed ? 0.1 : 0.35);
            const QSizeF atLeastAPixel = card.rect.size().expandedTo({1 / zoom_, 1 / zoom_});
            boxes[mix(idle, colorOf(card.glow.mark), card.glow.strength).rgb()].emplace_back(card.rect.topLeft(),
                                                                                             atLeastAPixel);
        }
    }
    painter_->setPen(QPen(theme_->wire, 0));
    painter_->drawLines(wires.data(), static_cast<int>(wires.size()));
    painter_->setPen(Qt::NoPen);
    for (const auto& [color, rects] : boxes) {
        painter_->setBrush(QColor(color));
        painter_->drawRects(rects.data(), static_cast<int>(rects.size()));
    }
    if (selected >= 0) {
        painter_->setPen(QPen(theme_->accent, 0));
        painter_->setBrush(Qt::NoBrush);
        painter_->drawRect(grown(cards[selected].rect, 2 / zoom_));
    }
}

void ScenePainter::paintWires(const QRectF& area, bool running) {
    painter_->setBrush(Qt::NoBrush);
    for (const Card& card : scene_->cards()) {
        if (card.parent < 0 || (card.glow.mark == Mark::Running) != running) {
            continue;
        }
        const QRectF& parent = scene_->cards()[card.parent].rect;
        if ((card.rect | parent).intersects(area)) {
            painter_->setPen(running ? QPen(theme_->running, 2.4)
                                     : QPen(theme_->wire, 1.3, card.dimmed ? Qt::DashLine : Qt::SolidLine));
            painter_->drawPath(wire(scene_->outPort(parent), scene_->inPort(card.rect)));
        }
    }
}

void ScenePainter::paintCard(const Card& card) {
    // Senses fail all day long, so failure speaks more quietly than the rest.
    const double loudness = card.glow.strength * (card.glow.mark == Mark::Failure ? 0.5 : 1);
    const QColor plain = mix(theme_->card, theme_->wire, 0.55);
    const QColor status = colorOf(card.glow.mark);
    if (card.problem == Severity::Error) {
        painter_->setPen(QPen(theme_->failure, 1.6, Qt::DashLine));
    } else {
        painter_->setPen(QPen(mix(plain, status, loudness), 1 + loudness));
    }
    painter_->setBrush(mix(theme_->card, status, 0.06 * loudness));
    painter_->drawRoundedRect(card.rect, kCornerRadius, kCornerRadius);

    const QColor accent = theme_->accentOf(card.type);
    const QRectF tile(card.rect.left() + 9, card.rect.center().y() - 13.5, 27, 27);
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(mix(theme_->card, accent, 0.17));
    painter_->drawRoundedRect(tile, 6, 6);
    paintIcon(iconNameOf(card.type), accent, tile.center(), 16);
    paintLabel(card);
}

void ScenePainter::paintLabel(const Card& card) {
    const double room = card.rect.width() - Scene::kTextLeft - Scene::kTextRight;
    const auto write = [&](const QString& text, const QFont& font, const QColor& color, double baseline) {
        painter_->setFont(font);
        painter_->setPen(color);
        painter_->drawText(card.rect.topLeft() + QPointF(Scene::kTextLeft, baseline),
                           QFontMetricsF(font).elidedText(text, Qt::ElideRight, room));
    };
    write(card.title, titleFont_, theme_->text, card.summary.isEmpty() ? 29.5 : 22.5);
    if (!card.summary.isEmpty()) {
        write(card.summary, summaryFont_, theme_->muted, 38);
    }
}

void ScenePainter::paintPorts(const Card& card) {
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(mix(theme_->wire, theme_->muted, 0.5));
    if (card.takesChildren()) {
        painter_->drawEllipse(scene_->outPort(card.rect), 3.2, 3.2);
    }
    if (card.parent < 0) {
        return;
    }
    const QPointF port = scene_->inPort(card.rect);
    if (scene_->cards()[card.parent].childCount == 1) {
        painter_->drawEllipse(port, 3.2, 3.2);
        return;
    }
    const QString number = QString::number(card.order + 1);
    QRectF pill(0, 0, 9 + (6.5 * static_cast<double>(number.size())), 15.5);
    pill.moveCenter(port);
    painter_->setPen(QPen(theme_->wire, 1));
    painter_->setBrush(theme_->canvas);
    painter_->drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    painter_->setFont(summaryFont_);
    painter_->setPen(theme_->muted);
    painter_->drawText(pill, Qt::AlignCenter, number);
}

void ScenePainter::paintMarks(const Card& card) {
    const Glow& glow = card.glow;
    const QPointF corner = card.rect.topRight() + QPointF(-5, 2);
    if (glow.earlier != Mark::None) {
        paintBadge(corner - QPointF(17, 2), 6.5, colorOf(glow.earlier), glyphOf(glow.earlier), glow.earlierStrength);
    }
    if (glow.mark != Mark::None) {
        paintBadge(corner, 8.5, colorOf(glow.mark), glyphOf(glow.mark), glow.strength);
    }
    if (card.problem) {
        const bool isError = card.problem == Severity::Error;
        const QPointF centre = card.rect.topLeft() + QPointF(4, 1);
        painter_->setPen(Qt::NoPen);
        painter_->setBrush(theme_->canvas);
        painter_->drawEllipse(centre, 9, 9);
        paintIcon(isError ? "error" : "warning", isError ? theme_->failure : theme_->running, centre, 18);
    }
    if (card.hasComment) {
        paintIcon("note", theme_->muted, card.rect.bottomRight() - QPointF(10, 9), 10);
    }
}

void ScenePainter::paintBadge(QPointF centre, double radius, const QColor& fill, const QString& icon, double strength) {
    painter_->setOpacity(std::min(2 * strength, 1.0)); // Solid for most of the fade, so that the glyph stays legible.
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(mix(theme_->wire, fill, 0.4 + (0.6 * strength)));
    painter_->drawEllipse(centre, radius, radius);
    paintIcon(icon, theme_->onAccent, centre, radius * 1.25);
    painter_->setOpacity(1);
}

void ScenePainter::paintIcon(const QString& name, const QColor& color, QPointF centre, double size) {
    const QPixmap pixmap = iconPixmap(name, color, qCeil(size * zoom_ * painter_->device()->devicePixelRatioF()));
    painter_->drawPixmap(QRectF(centre.x() - (size / 2), centre.y() - (size / 2), size, size), pixmap, pixmap.rect());
}

} // namespace copse::editor
