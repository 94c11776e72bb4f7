#pragma once

#include "canvas/drop_target.h"
#include "style/theme.h"

#include <QPainter>

namespace copse::editor {

/// Paints a scene with a painter that is already in scene coordinates.
class ScenePainter {
public:
    /// How far a card's badges and selection ring reach beyond it.
    static constexpr double kOverhang = 14;

    ScenePainter(QPainter& painter, const Scene& scene, double zoom);

    void paintGrid(const QRectF& area);

    /// `lifted` is the card that is being dragged, which shows faintly with all below it; -1 is none.
    void paintTree(const QRectF& area, int selected, int lifted);

    void paintDrop(const DropTarget& target);
    /// The dragged node under the pointer.
    void paintGhost(Card card, QPointF pointer);

private:
    [[nodiscard]] QColor colorOf(Mark mark) const;
    [[nodiscard]] QPainterPath wire(QPointF from, QPointF to) const;

    void paintFromAfar(const QRectF& area, int selected);
    void paintWires(const QRectF& area, bool running);
    void paintCard(const Card& card);
    void paintLabel(const Card& card);
    void paintPorts(const Card& card);
    void paintMarks(const Card& card);
    void paintBadge(QPointF centre, double radius, const QColor& fill, const QString& icon, double strength = 1);
    void paintIcon(const QString& name, const QColor& color, QPointF centre, double size);

    QPainter* painter_;
    const Scene* scene_;
    const Theme* theme_;
    double zoom_;
    QFont titleFont_ = Scene::titleFont();
    QFont summaryFont_ = Scene::summaryFont();
};

} // namespace copse::editor
