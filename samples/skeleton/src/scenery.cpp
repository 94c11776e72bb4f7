#include "skeleton/src/scenery.h"

#include <algorithm>

namespace copse::skeleton {
namespace {

bool isOccupied(const Crypt& crypt, nav::Cell cell) {
    const auto standsThere = [cell](const auto& entity) { return nav::cellAt(entity.position) == cell; };
    return nav::cellAt(crypt.player.home) == cell || (crypt.player.present && standsThere(crypt.player)) ||
           std::ranges::any_of(crypt.skeletons, standsThere) || std::ranges::any_of(crypt.corpses, standsThere);
}

} // namespace

std::string placedCorpseId(int number) {
    return "placed-" + std::to_string(number);
}

void addCorpse(Crypt& crypt, Vec2 position, Species species) {
    const std::string id = placedCorpseId(++crypt.corpsesPlaced);
    if (!crypt.grid.isWall(nav::cellAt(position))) {
        crypt.corpses.push_back({id, crypt.newHandle(), position, species, 0, {}});
    }
}

void setWall(Crypt& crypt, Mover& mover, Vec2 position, bool wall) {
    const nav::Cell cell = nav::cellAt(position);
    if (crypt.grid.isWall(cell) == wall || (wall && isOccupied(crypt, cell))) {
        return;
    }
    crypt.grid.setWall(cell, wall);
    for (Skeleton& skeleton : crypt.skeletons) {
        skeleton.route.clear(); // Its tree plans again on the next tick.
    }
    if (Player& player = crypt.player; !player.route.empty()) {
        mover.plan(crypt.grid, player, player.route.front());
    }
}

} // namespace copse::skeleton
