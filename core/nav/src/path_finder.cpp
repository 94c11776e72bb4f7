#include <copse/nav/path_finder.h>
#include <copse/nav/sight.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <tuple>
#include <utility>

namespace copse::nav {
namespace {

constexpr std::uint32_t kStraightCost = 100;

} // namespace

/// Gives candidates in a total order, so that a path is the same on every machine: by their estimate of the whole way,
/// then the furthest along, then by row and column.
///
/// Estimates never fall, and a step raises one by at most twice its cost. So a ring with a bucket for each estimate
/// holds them all, and only the current bucket needs sorting.
class PathFinder::OpenList {
public:
    OpenList(PathFinder& finder, Cell from, Cell goal)
        : finder_(&finder),
          goal_(goal),
          ring_(std::bit_ceil((2 * finder.diagonalCost_) + 1), kNone),
          estimate_(costWithoutWalls(from)),
          inHand_{{from}} {
        finder.candidates_.clear();
    }

    void push(Cell cell, std::uint32_t cost) {
        const std::uint32_t estimate = cost + costWithoutWalls(cell);
        if (estimate == estimate_) {
            const Candidate candidate{cell, cost};
            // It is further along than all but its siblings, so its place is near the end.
            const auto place = std::find_if(inHand_.rbegin(), inHand_.rend(),
                                            [&](const Candidate& other) { return comesLater(other, candidate); });
            inHand_.insert(place.base(), candidate);
        } else {
            std::uint32_t& bucket = ring_[estimate & (ring_.size() - 1)];
            finder_->candidates_.push_back({cell, cost, bucket});
            bucket = static_cast<std::uint32_t>(finder_->candidates_.size() - 1);
            ++waiting_;
        }
    }

    std::optional<Candidate> pop() {
        while (inHand_.empty() && waiting_ > 0) {
            takeUpNextBucket();
        }
        if (inHand_.empty()) {
            return std::nullopt;
        }
        const Candidate best = inHand_.back();
        inHand_.pop_back();
        return best;
    }

private:
    static constexpr std::uint32_t kNone = 0xffff'ffff;

    static bool comesLater(const Candidate& a, const Candidate& b) {
        return std::tie(a.cost, b.cell.y, b.cell.x) < std::tie(b.cost, a.cell.y, a.cell.x);
    }

    [[nodiscard]] std::uint32_t costWithoutWalls(Cell from) const {
        const auto across = static_cast<std::uint32_t>(std::abs(from.x - goal_.x));
        const auto down = static_cast<std::uint32_t>(std::abs(from.y - goal_.y));
        const std::uint32_t diagonal = std::min(finder_->diagonalCost_, 2 * kStraightCost);
        return (kStraightCost * std::max(across, down)) + ((diagonal - kStraightCost) * std::min(across, down));
    }

    void takeUpNextBucket() {
        std::uint32_t next = std::exchange(ring_[++estimate_ & (ring_.size() - 1)], kNone);
        for (; next != kNone; next = finder_->candidates_[next].nextInBucket, --waiting_) {
            const Candidate& candidate = finder_->candidates_[next];
            if (finder_->marks_[finder_->indexOf(candidate.cell)] == finder_->markFor(candidate.cost)) {
                inHand_.push_back(candidate); // No cheaper way to it has been found since.
            }
        }
        std::ranges::sort(inHand_, [](const Candidate& a, const Candidate& b) { return comesLater(a, b); });
    }

    PathFinder* finder_;
    Cell goal_;
    std::vector<std::uint32_t> ring_;
    std::size_t waiting_ = 0;
    std::uint32_t estimate_;
    std::vector<Candidate> inHand_; ///< The best is last.
};

PathFinder::PathFinder(Moves moves)
    : moves_(moves),
      diagonalCost_(moves.neighbours == Neighbours::Four ? 2 * kStraightCost : moves.diagonalHundredths()) {}

std::vector<Cell> PathFinder::search(const Grid& grid, const Moves& moves, Cell from, Cell to) {
    if (grid.isWall(from) || grid.isWall(to)) {
        return {};
    }
    stride_ = static_cast<std::size_t>(grid.width()) + 2;
    if (const std::size_t size = stride_ * (grid.height() + 2); searchesLeft_ == 0 || marks_.size() < size) {
        marks_.assign(size, std::numeric_limits<std::uint64_t>::max());
        stepsTaken_.resize(size);
        searchesLeft_ = std::numeric_limits<std::uint32_t>::max();
    }
    --searchesLeft_;
    marks_[indexOf(from)] = markFor(0);
    OpenList open(*this, from, to);
    std::optional<Candidate> best = open.pop();
    for (; best && best->cell != to; best = open.pop()) {
        expand(grid, moves, *best, open);
    }
    if (!best) {
        return {};
    }
    std::vector<Cell> cells{to};
    while (cells.back() != from) {
        cells.push_back(cells.back() - Moves::kSteps[stepsTaken_[indexOf(cells.back())]]);
    }
    std::ranges::reverse(cells);
    return cells;
}

void PathFinder::expand(const Grid& grid, const Moves& moves, const Candidate& from, OpenList& open) {
    const auto costAfter = [&](unsigned step) { return from.cost + (step < 4 ? kStraightCost : diagonalCost_); };
    // First a bit for each step that improves a cell, with no branch: walls and costs are not to be guessed.
    unsigned improving = 0;
#pragma GCC unroll 8
    for (unsigned step = 0; step < Moves::kSteps.size(); ++step) {
        improving |= static_cast<unsigned>(markFor(costAfter(step)) < marks_[indexOf(from.cell + Moves::kSteps[step])])
                     << step;
    }
    for (improving &= moves.allowedFrom(grid, from.cell); improving != 0; improving &= improving - 1) {
        const unsigned step = std::countr_zero(improving);
        const Cell cell = from.cell + Moves::kSteps[step];
        marks_[indexOf(cell)] = markFor(costAfter(step));
        stepsTaken_[indexOf(cell)] = static_cast<std::uint8_t>(step);
        open.push(cell, costAfter(step));
    }
}

std::optional<std::vector<Vec2>> PathFinder::findRoute(const Grid& grid, Vec2 from, Vec2 to, double radius) {
    if (!grid.isWall(cellAt(to)) && hasClearWay(grid, from, to, radius)) {
        return std::vector{to};
    }
    const std::vector<Cell> cells =
        search(grid, {moves_.neighbours, moves_.diagonalCost, false}, cellAt(from), cellAt(to));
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
