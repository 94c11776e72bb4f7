// Times Dijkstra maps and A* against libtcod's, once it has seen that they agree. Prints JSON for copse-bench.

#include "report.h"
#include "stopwatch.h"

#include <copse/nav/dijkstra_map.h>
#include <copse/nav/path_finder.h>
#include <copse/random.h>

#include <libtcod.h>

#include <cmath>
#include <iostream>
#include <memory>
#include <stdexcept>

namespace copse::bench {
namespace {

using nav::Cell;

/// libtcod's steps: they cut corners.
constexpr nav::Moves kMoves{nav::Neighbours::Eight, 1.41, true};
constexpr int kJourneys = 8;

double lengthOf(const std::vector<Cell>& path) {
    double length = 0;
    for (std::size_t step = 1; step < path.size(); ++step) {
        length += path[step].x != path[step - 1].x && path[step].y != path[step - 1].y ? kMoves.diagonalCost : 1;
    }
    return length;
}

/// One grid, a quarter of it walls, in both libraries.
class Contest {
public:
    explicit Contest(int side)
        : grid_(side, side), goal_{{side / 2, side / 2}}, map_(TCOD_map_new(side, side), TCOD_map_delete) {
        Random random(1);
        forEachCell([&](Cell cell) {
            grid_.setWall(cell, cell != goal_.cell && random.below(4) == 0);
            TCOD_map_set_properties(map_.get(), cell.x, cell.y, true, !grid_.isWall(cell));
        });
        const nav::DijkstraMap reach = ourMap();
        const auto anyCell = [&] {
            return Cell{static_cast<int>(random.below(side)), static_cast<int>(random.below(side))};
        };
        while (journeys_.size() < kJourneys) {
            if (const std::array ends{anyCell(), anyCell()}; reach.at(ends[0]) && reach.at(ends[1])) {
                journeys_.push_back(ends);
            }
        }
    }

    void measure(Json& rows) {
        compareMaps();
        comparePaths();
        const auto travel = [this](auto find) {
            return [this, find] {
                for (const auto& [from, to] : journeys_) {
                    (this->*find)(from, to);
                }
            };
        };
        const auto times = timeTogether({{"map", [this] { static_cast<void>(ourMap()); }},
                                         {"their map", [this] { makeTheirMap(); }},
                                         {"path", travel(&Contest::ourPath)},
                                         {"their path", travel(&Contest::theirPath)}},
                                        7);
        for (const std::string what : {"map", "path"}) {
            const double perMillisecond = what == "map" ? 1e6 : 1e6 * kJourneys;
            const double ours = times.at(what) / perMillisecond;
            const double theirs = times.at("their " + what) / perMillisecond;
            rows.set(what + '_' + std::to_string(grid_.width()),
                     Json::object({{"ms", rounded(ours, 3)},
                                   {"libtcod_ms", rounded(theirs, 3)},
                                   {"times_as_fast", rounded(theirs / ours, 1)}}));
        }
    }

private:
    template <class Visit>
    void forEachCell(const Visit& visit) const {
        for (int y = 0; y < grid_.height(); ++y) {
            for (int x = 0; x < grid_.width(); ++x) {
                visit(Cell{x, y});
            }
        }
    }

    [[nodiscard]] nav::DijkstraMap ourMap() const { return {grid_, {&goal_, 1}, kMoves}; }
    void makeTheirMap() { TCOD_dijkstra_compute(dijkstra_.get(), goal_.cell.x, goal_.cell.y); }

    std::vector<Cell> ourPath(Cell from, Cell to) { return finder_.findCells(grid_, from, to); }
    std::vector<Cell> theirPath(Cell from, Cell to) {
        TCOD_path_compute(path_.get(), from.x, from.y, to.x, to.y);
        std::vector<Cell> cells(TCOD_path_size(path_.get()) + 1, from);
        for (int step = 1; step < std::ssize(cells); ++step) {
            TCOD_path_get(path_.get(), step - 1, &cells[step].x, &cells[step].y);
        }
        return cells;
    }

    void compareMaps() {
        const nav::DijkstraMap ours = ourMap();
        makeTheirMap();
        forEachCell([&](Cell cell) {
            if (std::abs(ours.at(cell).value_or(-1) - TCOD_dijkstra_get_distance(dijkstra_.get(), cell.x, cell.y)) >
                0.005) {
                throw std::runtime_error("the Dijkstra maps differ");
            }
        });
    }

    void comparePaths() {
        for (const auto& [from, to] : journeys_) {
            const double ours = lengthOf(ourPath(from, to));
            if (const double theirs = lengthOf(theirPath(from, to)); std::abs(ours - theirs) > 0.005) {
                throw std::runtime_error("a path is " + std::to_string(ours) + " long, and libtcod's " +
                                         std::to_string(theirs));
            }
        }
    }

    template <class Handle>
    using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;
    static constexpr auto kDiagonal = static_cast<float>(kMoves.diagonalCost);

    nav::Grid grid_;
    nav::Goal goal_;
    std::vector<std::array<Cell, 2>> journeys_;
    nav::PathFinder finder_{kMoves};
    Owned<TCOD_map_t> map_;
    Owned<TCOD_dijkstra_t> dijkstra_{TCOD_dijkstra_new(map_.get(), kDiagonal), TCOD_dijkstra_delete};
    Owned<TCOD_path_t> path_{TCOD_path_new_using_map(map_.get(), kDiagonal), TCOD_path_delete};
};

} // namespace
} // namespace copse::bench

int main() {
    try {
        copse::Json rows;
        for (const int side : {256, 1024}) {
            copse::bench::Contest(side).measure(rows);
        }
        std::cout << rows.dump() << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "copse-nav-bench: " << error.what() << '\n';
        return 1;
    }
}
