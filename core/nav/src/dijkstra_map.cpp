#include <copse/nav/dijkstra_map.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace copse::nav {
namespace {

constexpr std::int64_t kOneStep = 100;
constexpr std::int64_t kUnreached = std::numeric_limits<std::int64_t>::max();

/// Rounds to a whole number that leaves room for any path to be added.
std::int64_t whole(double hundredths) {
    constexpr double kLargest = 1e17;
    return std::isnan(hundredths) ? 0 : std::llround(std::clamp(hundredths, -kLargest, kLargest));
}

/// A ring of buckets, each one plain step wide. No step costs less, so no cell can improve another of its own bucket,
/// and a bucket needs no order.
template <class Entry>
class BucketQueue {
public:
    BucketQueue(std::int64_t lowest, std::int64_t dearestStep)
        : lowest_(lowest), ring_(std::bit_ceil(static_cast<std::size_t>(dearestStep / kOneStep) + 2)) {}

    [[nodiscard]] std::size_t bucketOf(const Entry& entry) const {
        return static_cast<std::size_t>((entry.value - lowest_) / kOneStep);
    }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    void push(const Entry& entry) {
        ring_[bucketOf(entry) & (ring_.size() - 1)].push_back(entry);
        ++size_;
    }

    /// `visit` may push to later buckets.
    template <class Visit>
    void drain(std::size_t bucket, const Visit& visit) {
        std::vector<Entry>& entries = ring_[bucket & (ring_.size() - 1)];
        for (const Entry& entry : entries) {
            visit(entry);
        }
        size_ -= entries.size();
        entries.clear();
    }

private:
    std::int64_t lowest_;
    std::vector<std::vector<Entry>> ring_;
    std::size_t size_ = 0;
};

} // namespace

DijkstraMap::DijkstraMap(const Grid& grid, std::span<const Goal> goals, Moves moves, Cell corner)
    : corner_(corner),
      width_(grid.width()),
      height_(grid.height()),
      costs_((static_cast<std::size_t>(width_) + 2) * (static_cast<std::size_t>(height_) + 2)) {
    const std::ptrdiff_t stride = width_ + 2;
    const std::int64_t diagonalCost = std::clamp(whole(moves.diagonalCost * kOneStep), kOneStep, 10 * kOneStep);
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
        if (values_[index] != kUnreached) {
            seeds.push_back({whole(static_cast<double>(values_[index]) * factor), index});
        }
    }
    DijkstraMap flee = *this;
    flee.scan(std::move(seeds));
    return flee;
}

std::optional<double> DijkstraMap::at(Cell cell) const {
    const std::optional<std::ptrdiff_t> index = indexOf(cell);
    if (!index || values_[*index] == kUnreached) {
        return std::nullopt;
    }
    return static_cast<double>(values_[*index]) / kOneStep;
}

std::optional<Cell> DijkstraMap::downhill(Cell from) const {
    const std::optional<std::ptrdiff_t> index = indexOf(from);
    if (!index || values_[*index] == kUnreached) {
        return std::nullopt;
    }
    // The lowest neighbour is not always the best one: it may be dear to enter.
    for (const Step& step : steps_) {
        const std::ptrdiff_t next = *index + step.across + step.down;
        if (canTake(step, *index) && values_[next] == values_[*index] - (step.cost * costs_[next])) {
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

bool DijkstraMap::canTake(const Step& step, std::ptrdiff_t from) const {
    return costs_[from + step.across + step.down] != 0 &&
           (!step.needsBothSides || (costs_[from + step.across] != 0 && costs_[from + step.down] != 0));
}

void DijkstraMap::scan(std::vector<Seed> seeds) {
    values_.assign(costs_.size(), kUnreached);
    if (seeds.empty()) {
        return;
    }
    std::ranges::sort(seeds, {}, &Seed::value);
    BucketQueue<Seed> queue(seeds.front().value, steps_.back().cost * std::ranges::max(costs_));
    const auto offer = [&](const Seed& seed) {
        if (seed.value < values_[seed.index]) {
            values_[seed.index] = seed.value;
            queue.push(seed);
        }
    };
    const auto expand = [&](const Seed& settled) {
        if (settled.value != values_[settled.index]) {
            return;
        }
        // Creatures walk against the scan, so they pay for the cell that it leaves.
        const std::int64_t terrain = costs_[settled.index];
        for (const Step& step : steps_) {
            if (canTake(step, settled.index)) {
                offer({settled.value + (step.cost * terrain), settled.index + step.across + step.down});
            }
        }
    };
    // Seeds can be further apart than the ring is long, so each joins only when the scan gets to its value.
    auto seed = seeds.begin();
    for (std::size_t bucket = 0; seed != seeds.end() || !queue.empty(); ++bucket) {
        if (queue.empty()) {
            bucket = queue.bucketOf(*seed);
        }
        for (; seed != seeds.end() && queue.bucketOf(*seed) == bucket; ++seed) {
            offer(*seed);
        }
        queue.drain(bucket, expand);
    }
}

} // namespace copse::nav
