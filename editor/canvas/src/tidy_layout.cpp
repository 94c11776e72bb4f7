#include "tidy_layout.h"

#include <algorithm>
#include <limits>

namespace copse::editor {
namespace {

/// Cousins stand further apart than siblings, so that families read as groups.
constexpr double kCousinFactor = 1.6;

struct Extent {
    double low = 0;
    double high = 0;
};

/// How far a subtree reaches on each of its levels, from the top.
using Outline = std::vector<Extent>;

/// Puts `next` beside what is in `row`, and gives its offset.
double append(Outline& row, const Outline& next, double gap) {
    double offset = row.empty() ? 0 : std::numeric_limits<double>::lowest();
    for (std::size_t level = 0; level < std::min(row.size(), next.size()); ++level) {
        offset = std::max(offset, row[level].high + (level == 0 ? gap : gap * kCousinFactor) - next[level].low);
    }
    for (std::size_t level = 0; level < next.size(); ++level) {
        if (level == row.size()) {
            row.push_back({next[level].low + offset, 0});
        }
        row[level].high = next[level].high + offset;
    }
    return offset;
}

} // namespace

std::vector<double> tidyLayout(std::span<const int> parents, std::span<const double> breadths, double gap) {
    const std::size_t count = parents.size();
    std::vector<std::vector<std::size_t>> children(count);
    for (std::size_t node = 1; node < count; ++node) {
        children[parents[node]].push_back(node);
    }

    std::vector<Outline> outlines(count);
    std::vector<double> centres(count); // From the parent's centre, until the last loop.
    for (std::size_t node = count; node-- > 0;) {
        Outline below;
        for (const std::size_t child : children[node]) {
            centres[child] = append(below, outlines[child], gap);
            outlines[child] = Outline();
        }
        const double middle = below.empty() ? 0 : centres[children[node].back()] / 2;
        for (const std::size_t child : children[node]) {
            centres[child] -= middle;
        }
        Outline& outline = outlines[node];
        outline.push_back({-breadths[node] / 2, breadths[node] / 2});
        for (const Extent& extent : below) {
            outline.push_back({extent.low - middle, extent.high - middle});
        }
    }
    for (std::size_t node = 1; node < count; ++node) {
        centres[node] += centres[parents[node]];
    }
    return centres;
}

} // namespace copse::editor
