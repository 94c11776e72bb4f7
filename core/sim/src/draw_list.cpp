#include <copse/sim/draw_list.h>

#include <algorithm>
#include <array>

namespace copse::sim {

using ShapeKind = DrawList::Shape::Kind;

void DrawList::rect(Vec2 corner, Vec2 opposite, Color color) {
    add(ShapeKind::Rect, std::array{corner, opposite}, {color});
}
void DrawList::disc(Vec2 centre, double radius, Color color) {
    add(ShapeKind::Disc, {&centre, 1}, {color}, radius);
}
void DrawList::ring(Vec2 centre, double radius, Stroke stroke) {
    add(ShapeKind::Ring, {&centre, 1}, stroke, radius);
}
void DrawList::polygon(std::span<const Vec2> corners, Color color) {
    add(ShapeKind::Polygon, corners, {color});
}
void DrawList::line(std::span<const Vec2> points, Stroke stroke) {
    add(ShapeKind::Line, points, stroke);
}
void DrawList::line(Vec2 from, Vec2 to, Stroke stroke) {
    line(std::array{from, to}, stroke);
}

void DrawList::text(Vec2 centre, double height, std::string text, Color color) {
    add(ShapeKind::Text, {&centre, 1}, {color}, height).text = std::move(text);
}

void DrawList::bar(Vec2 centre, Vec2 size, double fraction, Color color) {
    constexpr Color kTrack{0x000000, 0.55};
    const Vec2 corner = centre - (size * 0.5);
    rect(corner, corner + size, kTrack);
    rect(corner, corner + Vec2{size.x * std::clamp(fraction, 0.0, 1.0), size.y}, color);
}

DrawList::Shape& DrawList::add(ShapeKind kind, std::span<const Vec2> points, Stroke stroke, double size) {
    shapes_.push_back({kind, stroke, points_.size(), points.size(), size});
    points_.insert(points_.end(), points.begin(), points.end());
    return shapes_.back();
}

} // namespace copse::sim
