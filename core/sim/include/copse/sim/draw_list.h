#pragma once

#include <copse/value.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace copse::sim {

struct Color {
    std::uint32_t rgb = 0;
    double opacity = 1;

    [[nodiscard]] constexpr Color faded(double factor) const { return {rgb, opacity * factor}; }
    friend bool operator==(const Color&, const Color&) = default;
};

struct Stroke {
    Color color;
    double width = 0; ///< In world units. 0 is the thinnest line that the screen can show.
    bool dashed = false;
};

/// A picture of a world, as shapes in world units from back to front. Worlds describe; the editor paints.
class DrawList {
public:
    struct Shape {
        enum class Kind : std::uint8_t { Rect, Disc, Ring, Polygon, Line, Text };

        Kind kind = Kind::Rect;
        Stroke stroke;         ///< Its colour is the fill of a solid shape.
        std::size_t first = 0; ///< Into the list's points.
        std::size_t count = 0;
        double size = 0; ///< A radius, or the height of text.
        std::string text{};
    };

    void rect(Vec2 corner, Vec2 opposite, Color color);
    void disc(Vec2 centre, double radius, Color color);
    void ring(Vec2 centre, double radius, Stroke stroke);
    void polygon(std::span<const Vec2> corners, Color color);
    void line(std::span<const Vec2> points, Stroke stroke);
    void line(Vec2 from, Vec2 to, Stroke stroke);
    void text(Vec2 centre, double height, std::string text, Color color);
    /// A gauge that is `fraction` full.
    void bar(Vec2 centre, Vec2 size, double fraction, Color color);

    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
    [[nodiscard]] std::span<const Vec2> pointsOf(const Shape& shape) const {
        return std::span(points_).subspan(shape.first, shape.count);
    }

private:
    Shape& add(Shape::Kind kind, std::span<const Vec2> points, Stroke stroke, double size = 0);

    std::vector<Shape> shapes_;
    std::vector<Vec2> points_;
};

} // namespace copse::sim
