// Dijkstra maps and the region graph, against a slow and obvious search.

#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/nav/region_graph.h>

#include <algorithm>
#include <map>

using namespace copse;
using namespace copse::nav;
using namespace copse::test;

class DijkstraTest : public QObject {
    Q_OBJECT
private slots:
    void agreesWithBruteForce();
    void fleeMapAgreesWithBruteForce();
    void downhillTakesACheapestWay();
    void noGoalsReachNothing();
    void goalsFarApartInWeightAllCount();
    void localMapsLeadWhereverThereIsAWay();
    void wallsDivideASquareIntoRegions();
    void routesAvoidDearRegions();
};

namespace {

/// In hundredths, by cell index. A cell that is left out is not reached.
using Values = std::map<std::size_t, std::int64_t>;

struct Case {
    Grid grid;
    Moves moves;
    std::vector<Cell> cells;
    std::vector<Goal> goals;

    [[nodiscard]] Cell anyCell() const { return cells[pick(static_cast<int>(cells.size()))]; }

    /// Nothing if the step is not allowed.
    [[nodiscard]] std::optional<std::int64_t> costOf(Cell from, Cell to) const {
        const int across = std::abs(from.x - to.x);
        const int down = std::abs(from.y - to.y);
        if (std::max(across, down) != 1 || grid.isWall(from) || grid.isWall(to)) {
            return std::nullopt;
        }
        if (across + down == 1) {
            return 100 * grid.cost(to);
        }
        const bool cuts = grid.isWall({from.x, to.y}) || grid.isWall({to.x, from.y});
        if (moves.neighbours == Neighbours::Four || (cuts && !moves.cutsCorners)) {
            return std::nullopt;
        }
        return std::llround(100 * moves.diagonalCost) * grid.cost(to);
    }

    /// Lowers each cell from its neighbours until nothing changes.
    [[nodiscard]] Values relaxed(Values values) const {
        for (bool changed = true; changed;) {
            changed = false;
            for (const Cell from : cells) {
                for (int around = 0; around < 9; ++around) {
                    const Cell to = from + Cell{(around % 3) - 1, (around / 3) - 1};
                    if (const auto cost = costOf(from, to); cost && values.contains(grid.indexOf(to))) {
                        changed = lower(values, from, values[grid.indexOf(to)] + *cost) || changed;
                    }
                }
            }
        }
        return values;
    }

    bool lower(Values& values, Cell cell, std::int64_t value) const {
        const auto [entry, added] = values.emplace(grid.indexOf(cell), value);
        const bool lowered = value < entry->second;
        entry->second = std::min(entry->second, value);
        return added || lowered;
    }

    [[nodiscard]] Values seeds() const {
        Values values;
        for (const Goal& goal : goals) {
            if (!grid.isWall(goal.cell)) {
                lower(values, goal.cell, std::llround(-100 * goal.weight));
            }
        }
        return values;
    }

    [[nodiscard]] std::string difference(const DijkstraMap& map, const Values& wanted) const {
        for (const Cell cell : cells) {
            const auto found = wanted.find(grid.indexOf(cell));
            const Json expected = found != wanted.end() ? Json(static_cast<double>(found->second) / 100) : Json();
            const Json actual = map.at(cell) ? Json(*map.at(cell)) : Json();
            if (actual != expected) {
                return Json::array({cell.x, cell.y}).dump() + " is " + actual.dump() + ", not " + expected.dump();
            }
        }
        return {};
    }
};

Case randomCase() {
    Case given;
    const int width = 1 + pick(14);
    given.grid = Grid(width, 1 + pick(14));
    given.moves = {pick(2) == 0 ? Neighbours::Four : Neighbours::Eight, std::array{1.0, 1.41, 2.5}.at(pick(3)),
                   pick(2) == 0};
    const int wallsInTen = pick(6);
    const int dearest = std::array{1, 4, Grid::kHighestCost}.at(pick(3));
    for (int y = 0; y < given.grid.height(); ++y) {
        for (int x = 0; x < width; ++x) {
            given.cells.push_back({x, y});
            given.grid.setCost({x, y}, pick(10) < wallsInTen ? 0 : 1 + pick(dearest));
        }
    }
    for (int count = pick(5); count > 0; --count) {
        given.goals.push_back({given.anyCell(), pick(2) == 0 ? 0 : (pick(200) - 100) / 4.0});
    }
    return given;
}

/// Walks to the goal on local maps alone, and says what went wrong.
std::string travel(const Case& given, const RegionGraph& graph, int side, Cell here, Cell goal) {
    const std::vector<RegionId> route = graph.route(here, goal);
    const auto length = static_cast<std::size_t>(pick(3)) + 2;
    for (std::size_t steps = 0; here != goal; ++steps) {
        const std::span<const RegionId> ahead(std::ranges::find(route, *graph.regionOf(here)), route.end());
        const DijkstraMap map = graph.localMap(ahead.first(std::min(length, ahead.size())), goal);
        const std::optional<Cell> next = map.downhill(here);
        if (!next || !given.costOf(here, *next) || steps > length * given.cells.size()) {
            return "the traveller is stuck, or took a step that is not allowed";
        }
        if (std::max(map.width(), map.height()) > side * static_cast<int>(length)) {
            return "a local map is too large";
        }
        here = *next;
    }
    return {};
}

} // namespace

void DijkstraTest::agreesWithBruteForce() {
    int withoutGoals = 0;
    int withCutOffFloor = 0;
    COPSE_VERIFY_EMPTY(findCounterexample(600, [&] {
        const Case given = randomCase();
        const Values wanted = given.relaxed(given.seeds());
        const auto floor = std::ranges::count_if(given.cells, [&](Cell cell) { return !given.grid.isWall(cell); });
        withoutGoals += given.goals.empty() ? 1 : 0;
        withCutOffFloor += !wanted.empty() && std::ssize(wanted) < floor ? 1 : 0;
        return given.difference(DijkstraMap(given.grid, given.goals, given.moves), wanted);
    }));
    QVERIFY(withoutGoals > 20 && withCutOffFloor > 20);
}

void DijkstraTest::fleeMapAgreesWithBruteForce() {
    COPSE_VERIFY_EMPTY(findCounterexample(300, [] {
        const Case given = randomCase();
        const double factor = std::array{-1.2, -1.0, -3.0}.at(pick(3));
        Values scaled = given.relaxed(given.seeds());
        for (auto& [index, value] : scaled) {
            value = std::llround(static_cast<double>(value) * factor);
        }
        return given.difference(DijkstraMap(given.grid, given.goals, given.moves).fleeMap(factor),
                                given.relaxed(scaled));
    }));
}

void DijkstraTest::downhillTakesACheapestWay() {
    COPSE_VERIFY_EMPTY(findCounterexample(600, []() -> std::string {
        const Case given = randomCase();
        const DijkstraMap map(given.grid, given.goals, given.moves);
        Cell here = given.anyCell();
        const std::optional<double> promised = map.at(here);
        if (!promised) {
            return map.downhill(here) ? "a way down from a cell that is not reached" : "";
        }
        std::int64_t paid = 0;
        for (std::optional<Cell> next = map.downhill(here); next; next = map.downhill(here)) {
            if (!given.costOf(here, *next) || map.at(*next) >= map.at(here)) {
                return "a step that is not allowed, or not down";
            }
            paid += *given.costOf(here, *next);
            here = *next;
        }
        const Values seeds = given.seeds();
        const auto goal = seeds.find(given.grid.indexOf(here));
        return goal != seeds.end() && paid + goal->second == std::llround(*promised * 100) ? "" : "a dearer way";
    }));
}

void DijkstraTest::noGoalsReachNothing() {
    const DijkstraMap map(Grid(3, 3), std::array{Goal{{-1, 0}}, Goal{{3, 3}}});
    QVERIFY(!map.at({0, 0}) && !map.downhill({1, 1}) && !map.fleeMap().at({1, 1}));
    QVERIFY(!DijkstraMap(Grid(), {}).at({0, 0}));
}

void DijkstraTest::goalsFarApartInWeightAllCount() {
    Grid grid(5, 1);
    grid.setWall({2, 0}, true);
    const DijkstraMap map(grid, std::array{Goal{{0, 0}, 1e12}, Goal{{4, 0}, -1e12}});
    QCOMPARE(*map.at({1, 0}), 1 - 1e12);
    QVERIFY(*map.at({3, 0}) == 1e12 + 1);
}

void DijkstraTest::localMapsLeadWhereverThereIsAWay() {
    int longJourneys = 0;
    COPSE_VERIFY_EMPTY(findCounterexample(800, [&]() -> std::string {
        Case given = randomCase();
        const int side = 1 + pick(5);
        const RegionGraph graph(given.grid, side, given.moves);
        const Cell start = given.anyCell();
        const Cell goal = given.anyCell();
        given.goals = {{goal}};
        const bool reachable = given.relaxed(given.seeds()).contains(given.grid.indexOf(start));
        const std::size_t regions = graph.route(start, goal).size();
        if (reachable != (regions > 0)) {
            return "the graph and the grid disagree on whether there is a way";
        }
        longJourneys += regions > 4 ? 1 : 0;
        return reachable ? travel(given, graph, side, start, goal) : "";
    }));
    QVERIFY(longJourneys > 20);
}

void DijkstraTest::wallsDivideASquareIntoRegions() {
    Grid grid(3, 6);
    for (int y = 0; y < 3; ++y) {
        grid.setWall({1, y}, true);
    }
    const RegionGraph graph(grid, 3);
    QCOMPARE(graph.regions().size(), 3U);
    QVERIFY(graph.route({0, 0}, {2, 0}) ==
            (std::vector{*graph.regionOf({0, 0}), *graph.regionOf({1, 4}), *graph.regionOf({2, 0})}));
}

void DijkstraTest::routesAvoidDearRegions() {
    Grid grid(3, 2);
    QCOMPARE(RegionGraph(grid, 1, {Neighbours::Four}).route({0, 0}, {2, 0}).size(), 3U);
    grid.setCost({1, 0}, 9);
    QCOMPARE(RegionGraph(grid, 1, {Neighbours::Four}).route({0, 0}, {2, 0}).size(), 5U);
}

COPSE_SUITE(DijkstraTest);
#include "dijkstra_test.moc"
