#include <copse/nav/path_finder.h>
#include <copse/nav/sight.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

namespace copse::nav {
namespace {

constexpr std::uint32_t kStraightCost = 100;
constexpr std::uint32_t kDiagonalCost = 141;
constexpr std::array<Cell, 8> kSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

std::uint32_t costWithoutWalls(Cell from, Cell to) {
    const auto across = static_cast<std::uint32_t>(std::abs(from.x - to.x));
    const auto down = static_cast<std::uint32_t>(std::abs(from.y - to.y));
    return (kStraightCost * std::max(across, down)) + ((kDiagonalCost - kStraightCost) * std::min(across, down));
}

/// A total order, so that the path does not depend on how a library's heap breaks ties.
constexpr auto kIsWorse = [](const auto& a, const auto& b) {
    return std::tie(a.estimate, b.cost, a.cell.y, a.cell.x) > std::tie(b.estimate, a.cost, b.cell.y, b.cell.x);
};

} // namespace

std::vector<Cell> PathFinder::findCells(const Grid& grid, Cell from, Cell to) {
    if (grid.isWall(from) || grid.isWall(to)) {
        return {};
    }
    if (++search_ == 0 || visits_.size() != grid.cellCount()) {
        visits_.assign(grid.cellCount(), {});
        search_ = 1;
    }
    visits_[grid.indexOf(from)] = {search_, 0, from};
    open_.assign(1, {costWithoutWalls(from, to), 0, from});
    while (!open_.empty() && open_.front().cell != to) {
        std::ranges::pop_heap(open_, kIsWorse);
        const Candidate best = open_.back();
        open_.pop_back();
        if (best.cost == visits_[grid.indexOf(best.cell)].cost) {
            expand(grid, best, to);
        }
    }
    if (open_.empty()) {
        return {};
    }
    std::vector<Cell> cells{to};
    while (cells.back() != from) {
        cells.push_back(visits_[grid.indexOf(cells.back())].previous);
    }
    std::ranges::reverse(cells);
    return cells;
}

void PathFinder::expand(const Grid& grid, const Candidate& from, Cell goal) {
    for (const Cell step : kSteps) {
        const Cell cell = from.cell + step;
        const bool diagonal = step.x != 0 && step.y != 0;
        if (grid.isWall(cell) ||
            (diagonal && (grid.isWall({cell.x, from.cell.y}) || grid.isWall({from.cell.x, cell.y})))) {
            continue;
        }
        const std::uint32_t cost = from.cost + (diagonal ? kDiagonalCost : kStraightCost);
        if (Visit& visit = visits_[grid.indexOf(cell)]; visit.search != search_ || cost < visit.cost) {
            visit = {search_, cost, from.cell};
            open_.push_back({cost + costWithoutWalls(cell, goal), cost, cell});
            std::ranges::push_heap(open_, kIsWorse);
        }
    }
}

std::optional<std::vector<Vec2>> PathFinder::findRoute(const Grid& grid, Vec2 from, Vec2 to, double radius) {
    if (!grid.isWall(cellAt(to)) && hasClearWay(grid, from, to, radius)) {
        return std::vector{to};
    }
    const std::vector<Cell> cells = findCells(grid, cellAt(from), cellAt(to));
    if (cells.empty()) {
        return std::nullopt;
    }
    // Pulls the path tight: a point stays only if the one after it cannot be reached without it.
    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Vec2 following = i + 1 < cells.size() ? centreOf(cells[i + 1]) : to;
        if (!hasClearWay(grid, corners.empty() ? from : corners.back(), following, radius)) {
            corners.push_back(centreOf(cells[i]));
        }
    }
    corners.push_back(to);
    return corners;
}

} // namespace copse::nav
