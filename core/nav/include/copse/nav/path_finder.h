#pragma once

#include <copse/nav/grid.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace copse::nav {

/// A* over eight neighbours. A diagonal step costs 1.41 and never cuts a wall's corner.
/// It keeps its working memory between searches; use one for each thread.
class PathFinder {
public:
    /// The cells of a shortest path, both ends included, or none if there is no way.
    [[nodiscard]] std::vector<Cell> findCells(const Grid& grid, Cell from, Cell to);

    /// The corners of a path for a round body, ending at `to`, or nothing if there is no way.
    [[nodiscard]] std::optional<std::vector<Vec2>> findRoute(const Grid& grid, Vec2 from, Vec2 to, double radius);

private:
    struct Visit {
        std::uint32_t search = 0; ///< The rest is stale unless this is the current search.
        std::uint32_t cost = 0;
        Cell previous;
    };

    struct Candidate {
        std::uint32_t estimate = 0;
        std::uint32_t cost = 0;
        Cell cell;
    };

    void expand(const Grid& grid, const Candidate& from, Cell goal);

    std::vector<Visit> visits_;
    std::vector<Candidate> open_;
    std::uint32_t search_ = 0;
};

} // namespace copse::nav
