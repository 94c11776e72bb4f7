#include "kitten/src/maps.h"

#include <algorithm>

namespace copse::kitten {
namespace {

SharedMap record(Village& village, MapId id, SharedMap map) {
    ++village.maps[static_cast<std::size_t>(id)].builds;
    village.largestMap = std::max(village.largestMap, map->width() * map->height());
    return map;
}

bool isCurrent(const StoredMap& stored, const std::vector<nav::Goal>& goals) {
    return stored.map && stored.goals == goals;
}

SharedMap approachMap(const Village& village, const std::vector<nav::Goal>& goals) {
    return std::make_shared<const nav::DijkstraMap>(village.grid, goals, village.settings.moves);
}

SharedMap fleeMap(const Village& village, const SharedMap& approach) {
    return std::make_shared<const nav::DijkstraMap>(approach->fleeMap(village.settings.fleeFactor));
}

} // namespace

std::vector<nav::Goal> goalsOf(const Village& village, const Creature& creature, MapId id) {
    std::vector<nav::Goal> goals;
    switch (id) {
    case MapId::Goals:
        for (const Treat& treat : village.treats) {
            goals.push_back({treat.cell, treat.weight});
        }
        [[fallthrough]];
    case MapId::Hero:
    case MapId::Flee:
        if (village.hero.present) {
            goals.push_back({village.hero.cell, id == MapId::Goals ? village.settings.heroWeight : 0});
        }
        break;
    case MapId::Wander: goals.push_back({village.wisp.mapped}); break;
    case MapId::Safety:
        for (const Hole& hole : village.holes) {
            goals.push_back({hole.cell});
        }
        break;
    case MapId::Local:
        if (!creature.journey.route.empty()) {
            goals.push_back({creature.journey.destination});
        }
        break;
    }
    return goals;
}

SharedMap useMap(Village& village, const Creature& creature, MapId id) {
    if (id == MapId::Local) {
        return creature.journey.map;
    }
    StoredMap& stored = village.maps[static_cast<std::size_t>(id)];
    if (std::vector<nav::Goal> goals = goalsOf(village, creature, id); !isCurrent(stored, goals)) {
        stored.map = record(village, id,
                            id == MapId::Flee ? fleeMap(village, useMap(village, creature, MapId::Hero))
                                              : approachMap(village, goals));
        stored.goals = std::move(goals);
    }
    return stored.map;
}

SharedMap peekMap(const Village& village, const Creature& creature, MapId id) {
    if (id == MapId::Local) {
        return creature.journey.map;
    }
    const std::vector<nav::Goal> goals = goalsOf(village, creature, id);
    if (const StoredMap& stored = village.maps[static_cast<std::size_t>(id)]; isCurrent(stored, goals)) {
        return stored.map;
    }
    return id == MapId::Flee ? fleeMap(village, peekMap(village, creature, MapId::Hero)) : approachMap(village, goals);
}

const nav::RegionGraph& useRegions(Village& village) {
    village.regions = peekRegions(village);
    return *village.regions;
}

std::shared_ptr<const nav::RegionGraph> peekRegions(const Village& village) {
    const Settings& settings = village.settings;
    return village.regions
               ? village.regions
               : std::make_shared<const nav::RegionGraph>(village.grid, settings.regionSize, settings.moves);
}

std::span<const nav::RegionId> routeAhead(const Village& village, const Creature& creature) {
    const std::vector<nav::RegionId>& route = creature.journey.route;
    const std::optional<nav::RegionId> here = village.regions ? village.regions->regionOf(creature.cell) : std::nullopt;
    return {here ? std::ranges::find(route, *here) : route.end(), route.end()};
}

bool mapLeg(Village& village, Creature& creature, std::size_t length) {
    const std::span<const nav::RegionId> ahead = routeAhead(village, creature);
    const std::span<const nav::RegionId> leg = ahead.first(std::min(length, ahead.size()));
    if (leg.empty()) {
        return false;
    }
    Journey& journey = creature.journey;
    const auto companion = std::ranges::find_if(village.creatures, [&](const Creature& other) {
        return other.journey.destination == journey.destination && std::ranges::equal(other.journey.leg, leg);
    });
    if (companion != village.creatures.end()) {
        journey.map = companion->journey.map;
    } else {
        journey.map =
            record(village, MapId::Local,
                   std::make_shared<const nav::DijkstraMap>(village.regions->localMap(leg, journey.destination)));
    }
    journey.leg.assign(leg.begin(), leg.end());
    return true;
}

void setTerrain(Village& village, Cell cell, int cost) {
    if (village.grid.cost(cell) == cost) {
        return;
    }
    village.grid.setCost(cell, cost);
    for (StoredMap& stored : village.maps) {
        stored.map.reset();
    }
    village.regions.reset();
    for (Creature& creature : village.creatures) {
        creature.journey = {};
    }
    village.hero.route.clear();
}

} // namespace copse::kitten
