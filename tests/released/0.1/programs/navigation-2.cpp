#include <copse/nav/region_graph.h>
#include <iostream>
using namespace copse::nav;

int main() {
    const Grid grid(64, 8);
    const Cell cat{1, 4};
    const Cell home{60, 4};
    const RegionGraph graph(grid, /*side=*/8);
    const std::vector<RegionId> route = graph.route(cat, home); // Empty if there is no way.
    const DijkstraMap leg = graph.localMap(std::span(route).first(std::min<std::size_t>(3, route.size())), home);
    std::cout << route.size() << " regions; the next step is to x = " << leg.downhill(cat).value_or(cat).x << '\n';
}
