#pragma once

#include <copse/nav/grid.h>

#include <array>
#include <cstdint>
#include <span>

namespace copse::nav {

enum class Neighbours : std::uint8_t { Four = 4, Eight = 8 };

/// The steps that a creature can take on a grid.
struct Moves {
    Neighbours neighbours = Neighbours::Eight;
    double diagonalCost = 1; ///< As a multiple of a straight step, from 1 to 10.
    bool cutsCorners = true; ///< If not, a diagonal step needs floor on both sides.

    /// Straight steps first. Ties between steps are settled in this order.
    [[nodiscard]] std::span<const Cell> steps() const {
        static constexpr std::array<Cell, 8> kSteps{
            {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
        return std::span(kSteps).first(neighbours == Neighbours::Four ? 4 : 8);
    }

    /// Whether a step of at most one cell each way can be taken from a cell.
    [[nodiscard]] bool allows(const Grid& grid, Cell from, Cell step) const {
        if (step == Cell{} || grid.isWall(from + step)) {
            return false;
        }
        if (step.x == 0 || step.y == 0) {
            return true;
        }
        return neighbours == Neighbours::Eight &&
               (cutsCorners || (!grid.isWall(from + Cell{step.x, 0}) && !grid.isWall(from + Cell{0, step.y})));
    }
};

} // namespace copse::nav
