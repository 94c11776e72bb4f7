#pragma once

#include "kitten/src/village.h"

namespace copse::kitten {

/// What a map leads to now. For the flee map, it is what the map leads away from.
std::vector<nav::Goal> goalsOf(const Village& village, const Creature& creature, MapId id);

/// The map that all creatures share, built again only if its goals or the walls have changed. Only the local map
/// depends on the creature, and is null until it has mapped a leg.
SharedMap useMap(Village& village, const Creature& creature, MapId id);

/// The same map for an onlooker, who must not change the run: one that is out of date is built and not kept.
SharedMap peekMap(const Village& village, const Creature& creature, MapId id);

const nav::RegionGraph& useRegions(Village& village);
std::shared_ptr<const nav::RegionGraph> peekRegions(const Village& village);

/// The part of the creature's route from where it stands; empty if it is off its route.
std::span<const nav::RegionId> routeAhead(const Village& village, const Creature& creature);

/// Gives the creature a local map of the next `length` regions of its route. False if it is off its route.
bool mapLeg(Village& village, Creature& creature, std::size_t length);

/// Changes a cell, and drops every map and route that knew the old one. A cost of 0 is a wall.
void setTerrain(Village& village, Cell cell, int cost);

} // namespace copse::kitten
