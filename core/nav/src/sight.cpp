#include <copse/nav/sight.h>

#include <algorithm>
#include <limits>

namespace copse::nav {
namespace {

/// A ray's progress across the grid lines of one axis.
struct Crossings {
    int step = 0;
    double next = std::numeric_limits<double>::infinity(); ///< Distance along the ray to the next line.
    double spacing = 0;

    Crossings(double position, int cell, double direction) {
        if (direction != 0) {
            step = direction > 0 ? 1 : -1;
            next = (cell + (direction > 0 ? 1 : 0) - position) / direction;
            spacing = step / direction;
        }
    }
};

} // namespace

double castRay(const Grid& grid, Vec2 from, Vec2 direction, double reach) {
    Cell cell = cellAt(from);
    Crossings across(from.x, cell.x, direction.x);
    Crossings down(from.y, cell.y, direction.y);
    double travelled = 0;
    while (!grid.isWall(cell)) {
        travelled = std::min(across.next, down.next);
        if (!(travelled < reach)) {
            return reach;
        }
        // Through a corner, the ray passes if either side is open, so that sight is the same in both directions.
        const bool corner = std::abs(across.next - down.next) < 1e-9;
        if (corner ? !grid.isWall({cell.x + across.step, cell.y}) : across.next < down.next) {
            cell.x += across.step;
            across.next += across.spacing;
        } else {
            cell.y += down.step;
            down.next += down.spacing;
        }
    }
    return travelled;
}

bool hasLineOfSight(const Grid& grid, Vec2 from, Vec2 to) {
    const double gap = distance(from, to);
    return gap == 0 ? !grid.isWall(cellAt(from)) : castRay(grid, from, (to - from) * (1 / gap), gap) >= gap;
}

bool hasClearWay(const Grid& grid, Vec2 from, Vec2 to, double radius) {
    const double gap = distance(from, to);
    // No wall is narrower than the body, so none can hide between the lines along its two sides.
    const Vec2 side = gap == 0 ? Vec2{} : Vec2{from.y - to.y, to.x - from.x} * (radius / gap);
    return hasLineOfSight(grid, from + side, to + side) && hasLineOfSight(grid, from - side, to - side);
}

} // namespace copse::nav
