#include <copse/nav/dijkstra_map.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace copse::nav {
namespace {

constexpr std::int64_t kOneStep = 100;
constexpr std::int64_t kUnreached = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kWall = std::numeric_limits<std::int64_t>::min(); ///< So nothing improves on it.

bool isReached(std::int64_t value) {
    return value != kUnreached && value != kWall;
}

/// Rounds to a whole number that leaves room for any path to be added.
std::int64_t whole(double hundredths) {
    constexpr double kLargest = 1e17;
    return std::isnan(hundredths) ? 0 : std::llround(std::clamp(hundredths, -kLargest, kLargest));
}

/// A ring of buckets, each one plain step wide. No step costs less, so no cell can improve another of its own bucket,
/// and a bucket needs no order.
class BucketQueue {
public:
    BucketQueue(std::int64_t lowest, std::int64_t dearestStep)
        : lowest_(lowest),
          ring_(std::bit_ceil(static_cast<std::size_t>(dearestStep / kOneStep) + 2)),
          mask_(ring_.size() - 1) {}

    [[nodiscard]] std::size_t bucketOf(std::int64_t value) const {
        return static_cast<std::size_t>(value - lowest_) / kOneStep;
    }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    void push(std::ptrdiff_t index, std::int64_t value) {
        ring_[bucketOf(value) & mask_].push_back(index);
        ++size_;
    }

    /// `visit` may push to later buckets.
    template <class Visit>
    void drain(std::size_t bucket, const Visit& visit) {
        std::vector<std::ptrdiff_t>& indices = ring_[bucket & mask_];
        std::ranges::for_each(indices, visit);
        size_ -= indices.size();
        indices.clear();
    }

private:
    std::int64_t lowest_;
    std::vector<std::vector<std::ptrdiff_t>> ring_;
    std::size_t mask_;
    std::size_t size_ = 0;
};

} // namespace

DijkstraMap::DijkstraMap(const Grid& grid, std::span<const Goal> goals, Moves moves, Cell corner)
    : corner_(corner),
      width_(grid.width()),
      height_(grid.height()),
      costs_((static_cast<std::size_t>(width_) + 2) * (static_cast<std::size_t>(height_) + 2)) {
    const std::ptrdiff_t stride = width_ + 2;
    const std::int64_t diagonalCost = moves.diagonalHundredths();
    for (const Cell step : moves.steps()) {
        const bool diagonal = step.x != 0 && step.y != 0;
        steps_.push_back(
            {step, step.x, step.y * stride, diagonal ? diagonalCost : kOneStep, diagonal && !moves.cutsCorners});
    }
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            costs_[((y + 1) * stride) + x + 1] = static_cast<std::uint8_t>(grid.cost({x, y}));
        }
    }
    std::vector<Seed> seeds;
    for (const Goal& goal : goals) {
        if (const std::optional<std::ptrdiff_t> index = indexOf(goal.cell); index && costs_[*index] != 0) {
            seeds.push_back({whole(-goal.weight * kOneStep), *index});
        }
    }
    scan(std::move(seeds));
}

DijkstraMap DijkstraMap::fleeMap(double factor) const {
    std::vector<Seed> seeds;
    for (std::ptrdiff_t index = 0; index < std::ssize(values_); ++index) {
        if (isReached(values_[index])) {
            seeds.push_back({whole(static_cast<double>(values_[index]) * factor), index});
        }
    }
    DijkstraMap flee = *this;
    flee.scan(std::move(seeds));
    return flee;
}

std::optional<double> DijkstraMap::at(Cell cell) const {
    const std::optional<std::ptrdiff_t> index = indexOf(cell);
    if (!index || !isReached(values_[*index])) {
        return std::nullopt;
    }
    return static_cast<double>(values_[*index]) / kOneStep;
}

std::optional<Cell> DijkstraMap::downhill(Cell from) const {
    const std::optional<std::ptrdiff_t> index = indexOf(from);
    if (!index || !isReached(values_[*index])) {
        return std::nullopt;
    }
    // The lowest neighbour is not always the best one: it may be dear to enter.
    for (const Step& step : steps_) {
        const std::ptrdiff_t next = *index + step.across + step.down;
        if (!isCutOff(step, *index) && values_[next] == values_[*index] - (step.cost * costs_[next])) {
            return from + step.cell;
        }
    }
    return std::nullopt;
}

std::optional<std::ptrdiff_t> DijkstraMap::indexOf(Cell cell) const {
    const std::ptrdiff_t x = std::ptrdiff_t{cell.x} - corner_.x;
    const std::ptrdiff_t y = std::ptrdiff_t{cell.y} - corner_.y;
    if (x < 0 || y < 0 || x >= width_ || y >= height_) {
        return std::nullopt;
    }
    return ((y + 1) * (width_ + 2)) + x + 1;
}

bool DijkstraMap::isCutOff(const Step& step, std::ptrdiff_t from) const {
    return step.needsBothSides && costs_[from + step.across] * costs_[from + step.down] == 0;
}

void DijkstraMap::scan(std::vector<Seed> seeds) {
    values_.resize(costs_.size());
    std::ranges::transform(costs_, values_.begin(), [](std::uint8_t cost) { return cost != 0 ? kUnreached : kWall; });
    if (seeds.empty()) {
        return;
    }
    std::ranges::sort(seeds, {}, &Seed::value);
    BucketQueue queue(seeds.front().value, steps_.back().cost * std::ranges::max(costs_));
    const auto improve = [&](std::ptrdiff_t index, std::int64_t value) {
        values_[index] = value;
        queue.push(index, value);
    };
    const std::ptrdiff_t stride = width_ + 2;
    const unsigned allowed = (1U << steps_.size()) - 1;
    // A cell that was improved twice comes twice, and the second time improves nothing.
    const auto expand = [&](std::ptrdiff_t from) {
        // Creatures walk against the scan, so they pay for the cell that it leaves.
        const std::int64_t* here = &values_[from];
        const std::array offers{*here + (kOneStep * costs_[from]), *here + (steps_.back().cost * costs_[from])};
        // First a bit for each step that improves a cell, with no branch: walls and values are not to be guessed.
        unsigned improving = 0;
#pragma GCC unroll 8
        for (unsigned step = 0; step < Moves::kSteps.size(); ++step) {
            improving |=
                static_cast<unsigned>(offers[step / 4] < here[(Moves::kSteps[step].y * stride) + Moves::kSteps[step].x])
                << step;
        }
        for (improving &= allowed; improving != 0; improving &= improving - 1) {
            const unsigned step = std::countr_zero(improving);
            if (!isCutOff(steps_[step], from)) {
                improve(from + steps_[step].across + steps_[step].down, offers[step / 4]);
            }
        }
    };
    // Seeds can be further apart than the ring is long, so each joins only when the scan gets to its value.
    auto seed = seeds.begin();
    for (std::size_t bucket = 0; seed != seeds.end() || !queue.empty(); ++bucket) {
        if (queue.empty()) {
            bucket = queue.bucketOf(seed->value);
        }
        for (; seed != seeds.end() && queue.bucketOf(seed->value) == bucket; ++seed) {
            if (seed->value < values_[seed->index]) {
                improve(seed->index, seed->value);
            }
        }
        queue.drain(bucket, expand);
    }
}

} // namespace copse::nav
