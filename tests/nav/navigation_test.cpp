// Paths, sight, sliding and angles, against slow and obvious versions of each.

#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/nav/dijkstra_map.h>
#include <copse/nav/geometry.h>
#include <copse/nav/path_finder.h>
#include <copse/nav/sight.h>
#include <copse/nav/steering.h>

#include <cmath>
#include <numbers>

using namespace copse;
using namespace copse::nav;
using namespace copse::test;

class NavigationTest : public QObject {
    Q_OBJECT
private slots:
    void aPointIsInItsCellOnEitherSideOfZero();
    void pathsAreShortest();
    void pathsAgreeWithMapsWhateverTheMoves();
    void routesCanBeWalked();
    void sightIsSymmetric();
    void sightAgreesWithSampling();
    void touchingWallsLeaveNoGap();
    void slidingNeverEntersWalls();
    void slidingKeepsMotionAlongWall();
    void seekArrivesWithoutOvershooting();
    void trigonometryAgreesWithCmath();
    void turnsTheShortWay();
    void coneIsMeasuredWhole();
};

namespace {

constexpr int kNoWay = 1'000'000;
constexpr double kRadius = 0.3;

struct Maze {
    std::uint64_t seed = pick(1'000'000'000);
    Random random{seed};
    Grid grid{3 + pick(9), 3 + pick(9)};

    Maze() {
        for (std::size_t walls = grid.cellCount() / 3; walls > 0; --walls) {
            grid.setWall(anyCell(), true);
        }
    }

    Cell anyCell() {
        return {static_cast<int>(random.below(grid.width())), static_cast<int>(random.below(grid.height()))};
    }

    Vec2 floorCentre() {
        Cell cell = anyCell();
        while (grid.isWall(cell)) {
            cell = anyCell();
        }
        return centreOf(cell);
    }

    Vec2 offset(double reach) { return Vec2{random.unit() - 0.5, random.unit() - 0.5} * (2 * reach); }

    /// A place on the floor, no further than `reach` from its cell's centre along either axis.
    Vec2 floorPoint(double reach) {
        const Vec2 centre = floorCentre();
        return centre + offset(reach);
    }

    [[nodiscard]] std::string complain(const std::string& what, Vec2 from, Vec2 to) const {
        return what + " in maze " + std::to_string(seed) + ' ' + Json::array({from.x, from.y, to.x, to.y}).dump();
    }
};

int stepCost(const Grid& grid, Cell from, Cell to) {
    const int across = std::abs(from.x - to.x);
    const int down = std::abs(from.y - to.y);
    if (across > 1 || down > 1 || grid.isWall(from) || grid.isWall(to) || grid.isWall({from.x, to.y}) ||
        grid.isWall({to.x, from.y})) {
        return kNoWay;
    }
    return across + down == 2 ? 141 : 100;
}

/// Relaxes every pair of cells until nothing changes.
int bruteForceCost(const Grid& grid, Cell from, Cell to) {
    std::vector<int> costs(grid.cellCount(), kNoWay);
    costs[grid.indexOf(from)] = 0;
    const int count = grid.width() * grid.height();
    for (std::vector<int> before; before != costs;) {
        before = costs;
        for (int a = 0; a < count; ++a) {
            for (int b = 0; b < count; ++b) {
                const int step =
                    stepCost(grid, {a % grid.width(), a / grid.width()}, {b % grid.width(), b / grid.width()});
                costs[b] = std::min(costs[b], costs[a] + step);
            }
        }
    }
    return costs[grid.indexOf(to)];
}

double gapToWalls(const Grid& grid, Vec2 point) {
    double gap = 1;
    for (int y = -1; y <= grid.height(); ++y) {
        for (int x = -1; x <= grid.width(); ++x) {
            const Vec2 nearest{std::clamp<double>(point.x, x, x + 1), std::clamp<double>(point.y, y, y + 1)};
            gap = grid.isWall({x, y}) ? std::min(gap, distance(point, nearest)) : gap;
        }
    }
    return gap;
}

} // namespace

void NavigationTest::aPointIsInItsCellOnEitherSideOfZero() {
    QVERIFY(cellAt({7.5, 3}) == (Cell{7, 3}));
    QVERIFY(cellAt({-7.5, -3}) == (Cell{-8, -3}));
    QVERIFY(cellAt({-0.1, -0.0}) == (Cell{-1, 0}));
    const Cell far = cellAt({1e300, std::nan("")});
    QVERIFY(far.x < -1'000'000 && far.y < -1'000'000);
}

void NavigationTest::pathsAreShortest() {
    PathFinder finder; // Shared, so that what one search leaves behind meets the next.
    COPSE_VERIFY_EMPTY(findCounterexample(500, [&finder] {
        Maze maze;
        const Cell from = cellAt(maze.floorCentre());
        const Cell to = maze.anyCell();
        const std::vector<Cell> cells = finder.findCells(maze.grid, from, to);
        int cost = cells.empty() || cells.front() != from || cells.back() != to ? kNoWay : 0;
        for (std::size_t step = 1; step < cells.size(); ++step) {
            cost += stepCost(maze.grid, cells[step - 1], cells[step]);
        }
        return cost == bruteForceCost(maze.grid, from, to)
                   ? ""
                   : maze.complain("not shortest", centreOf(from), centreOf(to));
    }));
}

void NavigationTest::pathsAgreeWithMapsWhateverTheMoves() {
    COPSE_VERIFY_EMPTY(findCounterexample(1000, [] {
        Maze maze;
        const Moves moves{pick(3) == 0 ? Neighbours::Four : Neighbours::Eight,
                          std::array{1.0, 1.41, 2.0, 3.5, 10.0}.at(pick(5)), pick(2) == 0};
        const Cell from = cellAt(maze.floorCentre());
        const Goal goal{maze.anyCell()};
        const std::vector<Cell> cells = PathFinder(moves).findCells(maze.grid, from, goal.cell);
        double cost = cells.empty() ? -1 : 0;
        for (std::size_t next = 1; next < cells.size(); ++next) {
            const Cell step = cells[next] - cells[next - 1];
            cost += step.x != 0 && step.y != 0 ? moves.diagonalCost : 1;
            cost += moves.allows(maze.grid, cells[next - 1], step) ? 0 : kNoWay;
        }
        return std::abs(cost - DijkstraMap(maze.grid, {&goal, 1}, moves).at(from).value_or(-1)) < 1e-6
                   ? ""
                   : maze.complain("not shortest", centreOf(from), centreOf(goal.cell));
    }));
}

void NavigationTest::routesCanBeWalked() {
    COPSE_VERIFY_EMPTY(findCounterexample(1000, [] {
        Maze maze;
        const Vec2 from = maze.floorPoint(0.5 - kRadius);
        const Vec2 to = maze.floorPoint(0.5 - kRadius);
        const std::optional<std::vector<Vec2>> route =
            (pick(2) == 0 ? PathFinder() : PathFinder(Moves())).findRoute(maze.grid, from, to, kRadius);
        if (route.has_value() != (bruteForceCost(maze.grid, cellAt(from), cellAt(to)) < kNoWay)) {
            return maze.complain("wrong about whether there is a way", from, to);
        }
        Vec2 position = from;
        for (const Vec2 corner : route.value_or(std::vector<Vec2>())) {
            position = moveAndSlide(maze.grid, position, corner - position, kRadius);
        }
        return !route || distance(position, to) < 1e-6 ? "" : maze.complain("bumped into a wall", from, to);
    }));
}

/// Between cell centres, rays often pass exactly through corners.
void NavigationTest::sightIsSymmetric() {
    COPSE_VERIFY_EMPTY(findCounterexample(1000, [] {
        Maze maze;
        for (int pair = 0; pair < 100; ++pair) {
            const double reach = pair % 2 == 0 ? 0 : 0.5;
            const Vec2 from = maze.floorPoint(reach);
            const Vec2 to = maze.floorPoint(reach);
            if (hasLineOfSight(maze.grid, from, to) != hasLineOfSight(maze.grid, to, from)) {
                return maze.complain("one-way sight", from, to);
            }
        }
        return std::string();
    }));
}

void NavigationTest::sightAgreesWithSampling() {
    COPSE_VERIFY_EMPTY(findCounterexample(1000, [] {
        constexpr int kSamples = 50'000;
        Maze maze;
        const Vec2 from = maze.floorPoint(0.5);
        const Vec2 to = maze.floorPoint(0.5);
        int clear = 0;
        while (clear < kSamples && !maze.grid.isWall(cellAt(from + ((to - from) * (1.0 * clear / kSamples))))) {
            ++clear;
        }
        const double gap = distance(from, to);
        const double reached = castRay(maze.grid, from, (to - from) * (1 / gap), gap);
        const bool agrees = hasLineOfSight(maze.grid, from, to) == (clear == kSamples) &&
                            std::abs(reached - (gap * clear / kSamples)) < 1e-3;
        return agrees ? "" : maze.complain("wrong sight", from, to);
    }));
}

void NavigationTest::touchingWallsLeaveNoGap() {
    Grid grid(2, 2);
    grid.setWall({1, 0}, true);
    QVERIFY(hasLineOfSight(grid, {0.5, 0.5}, {1.5, 1.5}));
    QVERIFY(!hasClearWay(grid, {0.5, 0.5}, {1.5, 1.5}, kRadius));
    grid.setWall({0, 1}, true);
    QVERIFY(!hasLineOfSight(grid, {0.5, 0.5}, {1.5, 1.5}));
}

void NavigationTest::slidingNeverEntersWalls() {
    COPSE_VERIFY_EMPTY(findCounterexample(500, [] {
        Maze maze;
        Vec2 position = maze.floorCentre();
        for (int move = 0; move < 50; ++move) {
            const Vec2 before = position;
            position = moveAndSlide(maze.grid, before, maze.offset(move % 5 == 0 ? 30 : 0.5), kRadius);
            if (gapToWalls(maze.grid, position) < kRadius - 1e-9 ||
                PathFinder().findCells(maze.grid, cellAt(before), cellAt(position)).empty()) {
                return maze.complain("into or through a wall", before, position);
            }
        }
        return std::string();
    }));
}

void NavigationTest::slidingKeepsMotionAlongWall() {
    const Grid room(9, 2);
    QVERIFY(distance(moveAndSlide(room, {0.5, 0.5}, {5, -3}, kRadius), {5.5, kRadius}) < 1e-9);
    QVERIFY(moveAndSlide(room, {1, 1}, {std::nan(""), 0}, kRadius) == Vec2({1, 1}));
}

void NavigationTest::seekArrivesWithoutOvershooting() {
    Vec2 position;
    Vec2 velocity;
    for (int tick = 0; tick < 100; ++tick) {
        const double before = velocity.x;
        velocity = seek(position, velocity, {5, 0}, 2, 4, 0.1);
        position = position + (velocity * 0.1);
        QVERIFY(position.x <= 5 + 1e-9 && velocity.x <= std::min(2.0, before + 0.4) + 1e-9);
    }
    QVERIFY(distance(position, {5, 0}) < 1e-9);
}

void NavigationTest::trigonometryAgreesWithCmath() {
    for (int step = -8000; step <= 8000; ++step) {
        const double degrees = step / 8.0;
        const double radians = degrees * std::numbers::pi / 180;
        const Vec2 exact{std::cos(radians), std::sin(radians)};
        QVERIFY2(distance(direction(degrees), exact) < 1e-12, qPrintable(QString::number(degrees)));
        const double angle = angleOf(exact * 3);
        QVERIFY2(angle >= 0 && angle < 360 && std::abs(std::remainder(angle - degrees, 360)) < 1e-9,
                 qPrintable(QString::number(degrees)));
    }
    QVERIFY(direction(90) == Vec2({0, 1}));
    QCOMPARE(angleOf({}), 0.0);
}

void NavigationTest::turnsTheShortWay() {
    QCOMPARE(turnTowards(350, 20, 15), 5.0);
    QCOMPARE(turnTowards(10, 340, 15), 355.0);
    QCOMPARE(turnTowards(10, 20, 15), 20.0);
}

void NavigationTest::coneIsMeasuredWhole() {
    for (const double width : {45.0, 90.0, 270.0}) {
        for (const double side : {-1.0, 1.0}) {
            QVERIFY(inCone(direction(30 + (side * width / 2)) * 7, direction(30), width));
            QVERIFY(!inCone(direction(30 + (side * (width + 0.1) / 2)) * 7, direction(30), width));
        }
    }
    QVERIFY(inCone({-1, 0}, {1, 0}, 360));
}

COPSE_SUITE(NavigationTest);
#include "navigation_test.moc"
