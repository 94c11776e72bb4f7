#include <copse/nav/geometry.h>
#include <copse/nav/steering.h>

#include <algorithm>

namespace copse::nav {
namespace {

Vec2 pushOutOf(Cell wall, Vec2 position, double radius) {
    const Vec2 nearest{std::clamp<double>(position.x, wall.x, wall.x + 1),
                       std::clamp<double>(position.y, wall.y, wall.y + 1)};
    const Vec2 away = position - nearest;
    const double squaredGap = dot(away, away);
    return squaredGap > 0 && squaredGap < radius * radius ? nearest + (away * (radius / std::sqrt(squaredGap)))
                                                          : position;
}

Vec2 pushOutOfWalls(const Grid& grid, Vec2 position, double radius) {
    // A body narrower than a cell can touch only the three cells around the nearest corner. The sides come first, so
    // that the joint between two cells of a straight wall does not count as a corner.
    const Cell cell = cellAt(position);
    const Vec2 inCell = position - centreOf(cell);
    const Cell towards{inCell.x < 0 ? -1 : 1, inCell.y < 0 ? -1 : 1};
    for (const Cell offset : {Cell{towards.x, 0}, Cell{0, towards.y}, towards}) {
        if (grid.isWall(cell + offset)) {
            position = pushOutOf(cell + offset, position, radius);
        }
    }
    return position;
}

} // namespace

Vec2 seek(Vec2 position, Vec2 velocity, Vec2 target, double speed, double acceleration, double dt) {
    const double gap = distance(position, target);
    if (gap == 0 || dt <= 0) {
        return {};
    }
    const Vec2 desired = (target - position) * (speed / gap);
    return truncate(velocity + truncate(desired - velocity, acceleration * dt), gap / dt);
}

Vec2 moveAndSlide(const Grid& grid, Vec2 position, Vec2 motion, double radius) {
    // In steps too short to cross into a wall. No straight move need be longer than the grid.
    const double longest = grid.width() + grid.height();
    const Vec2 bounded = std::isfinite(dot(motion, motion)) ? truncate(motion, longest) : Vec2{};
    const int steps = 1 + static_cast<int>(length(bounded) / (radius / 2));
    for (int step = 0; step < steps; ++step) {
        const Vec2 moved = position + (bounded * (1.0 / steps));
        position = pushOutOfWalls(grid, grid.isWall(cellAt(moved)) ? position : moved, radius);
    }
    return position;
}

} // namespace copse::nav
