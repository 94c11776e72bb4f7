#include "kitten/src/commands.h"

#include "kitten/src/hero.h"
#include "kitten/src/maps.h"

#include <algorithm>

namespace copse::kitten {
namespace {

bool isHero(const Village& village, std::string_view id) {
    return id == village.hero.id || id == kHero || id == "player";
}

template <class Entities>
auto* findById(Entities& entities, std::string_view id) {
    const auto found = std::ranges::find_if(entities, [id](const auto& entity) { return entity.id == id; });
    return found != entities.end() ? &*found : nullptr;
}

void place(Village& village, const std::string& id, Cell cell) {
    if (isHero(village, id)) {
        village.hero.putAt(cell);
        village.hero.destination.reset();
        village.hero.route.clear();
    } else if (Creature* creature = findById(village.creatures, id)) {
        creature->putAt(cell);
        creature->trail.clear();
    } else if (Treat* treat = findById(village.treats, id)) {
        treat->cell = cell;
    } else if (Hole* hole = findById(village.holes, id)) {
        hole->cell = cell;
    }
}

void remove(Village& village, const std::string& id) {
    if (isHero(village, id)) {
        village.hero.present = false;
        village.hero.tracer.reset();
    } else if (Creature* creature = findById(village.creatures, id)) {
        creature->present = false;
    }
    const auto hasId = [&id](const auto& entity) { return entity.id == id; };
    std::erase_if(village.treats, hasId);
    std::erase_if(village.holes, hasId);
}

/// With no id, the crow spites the kitten by taking the treat nearest to it.
void sendCrow(Village& village, const std::string& id) {
    const Vec2 kitten = nav::centreOf(village.creatures.front().cell);
    const auto gap = [kitten](const Treat& treat) { return distance(nav::centreOf(treat.cell), kitten); };
    const auto treat = id.empty() ? std::ranges::min_element(village.treats, {}, gap)
                                  : std::ranges::find(village.treats, id, &Treat::id);
    if (treat != village.treats.end()) {
        village.announce("crow", treat->id);
        village.theft = {*treat, village.tick};
        village.treats.erase(treat);
    }
}

void erase(Village& village, Cell cell) {
    const auto isThere = [cell](const auto& entity) { return entity.cell == cell; };
    std::erase_if(village.treats, isThere);
    std::erase_if(village.holes, isThere);
    setTerrain(village, cell, 1);
}

void applyAt(Village& village, const Json& command, Cell cell) {
    const std::string& action = command["do"].text();
    if (action == "erase" && village.grid.contains(cell)) {
        erase(village, cell);
    } else if (village.grid.isWall(cell)) {
        return;
    } else if (action == "place") {
        place(village, command["entity"].text(), cell);
    } else if (action == "wall" && !village.isOccupied(cell)) {
        setTerrain(village, cell, 0);
    } else if (action == "treat" && !village.hasTreat(cell)) {
        const Json* weight = command.find("weight");
        village.addTreat(cell, weight != nullptr ? weight->number() : village.settings.treatWeight,
                         command["id"].text());
    } else if (action == "walk") {
        commandHero(village, command);
    }
}

} // namespace

void applyCommand(Village& village, const Json& command) {
    const std::string& action = command["do"].text();
    if (action == "remove") {
        remove(village, command["entity"].text());
    } else if (action == "crow") {
        sendCrow(village, command["entity"].text());
    } else if (action == "move" || action == "step") {
        commandHero(village, command);
    } else if (command["x"].is(Json::Kind::Number) && command["y"].is(Json::Kind::Number)) {
        applyAt(village, command, nav::cellAt({command["x"].number(), command["y"].number()}));
    }
}

} // namespace copse::kitten
