#pragma once

#include <copse/nav/grid.h>

namespace copse::nav {

/// How far a ray goes along the unit vector `direction` before it meets a wall, up to `reach`.
[[nodiscard]] double castRay(const Grid& grid, Vec2 from, Vec2 direction, double reach);

/// Whether no wall lies between two points. Two walls that touch at a corner leave no gap.
[[nodiscard]] bool hasLineOfSight(const Grid& grid, Vec2 from, Vec2 to);

/// Whether a body of this radius, below half a cell, can go straight from one point to the other.
[[nodiscard]] bool hasClearWay(const Grid& grid, Vec2 from, Vec2 to, double radius);

} // namespace copse::nav
