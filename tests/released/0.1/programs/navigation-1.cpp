#include <copse/nav/dijkstra_map.h>
#include <iostream>
using namespace copse::nav;

int main() {
    Grid grid(40, 30);
    grid.setWall({5, 5}, true);
    grid.setCost({6, 5}, 3); // Mud.

    const std::vector<Goal> goals{{{2, 2}}, {{30, 20}, /*weight=*/12}};
    const DijkstraMap approach(grid, goals, {.neighbours = Neighbours::Four});
    const DijkstraMap flee = approach.fleeMap(-1.2);

    const Cell cat{10, 10};
    std::cout << approach.downhill(cat).value_or(cat).x << ' ' << flee.downhill(cat).value_or(cat).x << '\n';
}
