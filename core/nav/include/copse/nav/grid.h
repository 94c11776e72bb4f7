#pragma once

#include <copse/value.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace copse::nav {

struct Cell {
    int x = 0;
    int y = 0;

    friend bool operator==(const Cell&, const Cell&) = default;
    friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

/// The cell that holds a point. One cell is one unit. A point too far out for an int gives a cell outside every grid.
inline Cell cellAt(Vec2 point) {
    const auto whole = [](double value) {
        constexpr int kFar = 1'000'000'000;
        if (value > -kFar && value < kFar) {
            const auto towardsZero = static_cast<int>(value);
            return value < towardsZero ? towardsZero - 1 : towardsZero;
        }
        return -kFar;
    };
    return {whole(point.x), whole(point.y)};
}

inline Vec2 centreOf(Cell cell) {
    return {cell.x + 0.5, cell.y + 0.5};
}

/// Floor and walls. All that lies outside is wall.
class Grid {
public:
    static constexpr int kHighestCost = 255;

    Grid() = default;
    Grid(int width, int height)
        : width_(width),
          height_(height),
          costs_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), 1) {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] std::size_t cellCount() const { return costs_.size(); }

    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }
    [[nodiscard]] bool isWall(Cell cell) const { return !contains(cell) || costs_[indexOf(cell)] == 0; }

    /// What it costs to step into a cell: 1 for plain floor, and 0 for a wall. PathFinder takes all floor as plain.
    [[nodiscard]] int cost(Cell cell) const { return contains(cell) ? costs_[indexOf(cell)] : 0; }

    /// Makes the cell a wall, or plain floor.
    void setWall(Cell cell, bool wall) { setCost(cell, wall ? 0 : 1); }

    void setCost(Cell cell, int cost) {
        if (contains(cell)) {
            costs_[indexOf(cell)] = static_cast<std::uint8_t>(std::clamp(cost, 0, kHighestCost));
        }
    }

    /// Cells are numbered row by row.
    [[nodiscard]] std::size_t indexOf(Cell cell) const {
        return (static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width_)) + static_cast<std::size_t>(cell.x);
    }

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<std::uint8_t> costs_;
};

} // namespace copse::nav
