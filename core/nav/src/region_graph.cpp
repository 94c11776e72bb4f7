#include <copse/nav/region_graph.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>

namespace copse::nav {
namespace {

constexpr RegionId kNoRegion = std::numeric_limits<RegionId>::max();

void widen(Cell& first, Cell& last, Cell cell) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
}

Region regionMadeOf(const std::vector<Cell>& cells, const Grid& grid) {
    Region region{cells.front(), cells.front(), cells.front()};
    Vec2 sum;
    for (const Cell cell : cells) {
        widen(region.first, region.last, cell);
        sum = sum + centreOf(cell);
        region.meanCost += std::int64_t{100} * grid.cost(cell);
    }
    region.meanCost /= std::ssize(cells);
    const Vec2 middle = sum * (1 / static_cast<double>(cells.size()));
    region.centre = std::ranges::min(cells, {}, [middle](Cell cell) { return distance(centreOf(cell), middle); });
    return region;
}

std::int64_t costBetween(const Region& a, const Region& b) {
    return std::llround(distance(centreOf(a.centre), centreOf(b.centre)) *
                        static_cast<double>(a.meanCost + b.meanCost));
}

} // namespace

RegionGraph::RegionGraph(Grid grid, int side, Moves moves)
    : grid_(std::move(grid)), moves_(moves), regionOfCell_(grid_.cellCount(), kNoRegion) {
    // A diagonal that cuts no corner joins nothing that straight steps do not, and its sides may be off a local map.
    const Moves joins = moves.cutsCorners ? moves : Moves{Neighbours::Four};
    for (int y = 0; y < grid_.height(); ++y) {
        for (int x = 0; x < grid_.width(); ++x) {
            if (!grid_.isWall({x, y}) && !regionOf({x, y})) {
                addRegion({x, y}, std::max(side, 1), joins);
            }
        }
    }
    for (int y = 0; y < grid_.height(); ++y) {
        for (int x = 0; x < grid_.width(); ++x) {
            link({x, y}, joins);
        }
    }
}

void RegionGraph::addRegion(Cell start, int side, const Moves& joins) {
    const auto id = static_cast<RegionId>(regions_.size());
    std::vector<Cell> cells{start};
    regionOfCell_[grid_.indexOf(start)] = id;
    for (std::size_t done = 0; done < cells.size(); ++done) {
        for (const Cell step : joins.steps()) {
            const Cell cell = cells[done] + step;
            const bool inSquare = cell.x / side == start.x / side && cell.y / side == start.y / side;
            if (inSquare && !grid_.isWall(cell) && !regionOf(cell)) {
                regionOfCell_[grid_.indexOf(cell)] = id;
                cells.push_back(cell);
            }
        }
    }
    regions_.push_back(regionMadeOf(cells, grid_));
}

void RegionGraph::link(Cell cell, const Moves& joins) {
    const std::optional<RegionId> here = regionOf(cell);
    if (!here) {
        return;
    }
    std::vector<RegionId>& neighbours = regions_[*here].neighbours;
    for (const Cell step : joins.steps()) {
        const std::optional<RegionId> there = regionOf(cell + step);
        if (there && there != here && std::ranges::find(neighbours, *there) == neighbours.end()) {
            neighbours.push_back(*there);
        }
    }
}

std::optional<RegionId> RegionGraph::regionOf(Cell cell) const {
    const RegionId id = grid_.contains(cell) ? regionOfCell_[grid_.indexOf(cell)] : kNoRegion;
    return id == kNoRegion ? std::nullopt : std::optional(id);
}

std::vector<RegionId> RegionGraph::route(Cell from, Cell to) const {
    const std::optional<RegionId> start = regionOf(from);
    const std::optional<RegionId> end = regionOf(to);
    if (!start || !end) {
        return {};
    }
    // The search runs from the end, so that a route planned again half way along stays the same.
    using Candidate = std::pair<std::int64_t, RegionId>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
    std::vector<std::int64_t> costs(regions_.size(), std::numeric_limits<std::int64_t>::max());
    std::vector<RegionId> next(regions_.size(), kNoRegion);
    costs[*end] = 0;
    open.emplace(0, *end);
    while (!open.empty() && open.top().second != *start) {
        const auto [cost, id] = open.top();
        open.pop();
        for (const RegionId neighbour : regions_[id].neighbours) {
            const std::int64_t total = cost + costBetween(regions_[id], regions_[neighbour]);
            if (total < costs[neighbour]) {
                costs[neighbour] = total;
                next[neighbour] = id;
                open.emplace(total, neighbour);
            }
        }
    }
    std::vector<RegionId> crossed;
    for (RegionId id = open.empty() ? kNoRegion : *start; id != kNoRegion; id = next[id]) {
        crossed.push_back(id);
    }
    return crossed;
}

DijkstraMap RegionGraph::localMap(std::span<const RegionId> leg, Cell destination) const {
    if (leg.empty()) {
        return {Grid(), {}, moves_};
    }
    Cell first = regions_.at(leg.front()).first;
    Cell last = first;
    for (const RegionId id : leg) {
        widen(first, last, regions_.at(id).first);
        widen(first, last, regions_.at(id).last);
    }
    const bool arrives = regionOf(destination) == leg.back();
    Grid part(last.x - first.x + 1, last.y - first.y + 1);
    std::vector<Goal> goals;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const Cell cell{x, y};
            const RegionId id = regionOfCell_[grid_.indexOf(cell)];
            part.setCost(cell - first, std::ranges::find(leg, id) != leg.end() ? grid_.cost(cell) : 0);
            if (arrives ? cell == destination : id == leg.back()) {
                goals.push_back({cell});
            }
        }
    }
    return {part, goals, moves_, first};
}

} // namespace copse::nav
