#include "kitten/src/hero.h"

#include <algorithm>
#include <utility>

namespace copse::kitten {
namespace {

int signOf(double value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

Cell headingOf(const sim::HeldKeys& keys) {
    const auto held = [&keys](const char* key) { return static_cast<int>(keys.contains(key)); };
    return {held("right") - held("left"), held("down") - held("up")};
}

Json keyCommand(const char* action, Cell heading) {
    return Json::object({{"do", action}, {"x", heading.x}, {"y", heading.y}, {"takeOver", true}});
}

void followRoute(Village& village, Cell destination) {
    Hero& hero = village.hero;
    if (hero.route.empty()) {
        const nav::DijkstraMap map(village.grid, std::array{nav::Goal{destination}}, village.settings.moves);
        for (std::optional<Cell> cell = map.downhill(hero.cell); cell; cell = map.downhill(*cell)) {
            hero.route.push_back(*cell);
        }
        std::ranges::reverse(hero.route);
    }
    if (!hero.route.empty()) {
        village.moveTo(hero, hero.route.back());
        hero.route.pop_back();
    }
    if (hero.route.empty()) {
        hero.destination.reset();
    }
}

} // namespace

void commandHero(Village& village, const Json& command) {
    Hero& hero = village.hero;
    const std::string& action = command["do"].text();
    const Vec2 point{command["x"].number(), command["y"].number()};
    if (action == "walk") {
        if (hero.present && !hero.takenOver && !village.grid.isWall(nav::cellAt(point))) {
            hero.destination = nav::cellAt(point);
            hero.route.clear();
            hero.heading = {};
        }
        return;
    }
    const Cell heading{signOf(point.x), signOf(point.y)};
    if (action == "move") {
        hero.heading = heading;
    } else if (hero.present) {
        hero.tracer = heading;
    }
    hero.takenOver = hero.takenOver || command["takeOver"].flag();
    hero.destination.reset();
    hero.route.clear();
}

void stepHero(Village& village) {
    Hero& hero = village.hero;
    if (!hero.present || village.tick < hero.readyAt) {
        return;
    }
    const Cell wish = std::exchange(hero.tracer, std::nullopt).value_or(hero.heading);
    // A diagonal that is not allowed slides along the wall.
    for (const Cell step : {wish, Cell{wish.x, 0}, Cell{0, wish.y}}) {
        if (village.settings.moves.allows(village.grid, hero.cell, step)) {
            village.moveTo(hero, hero.cell + step);
            return;
        }
    }
    if (hero.destination) {
        followRoute(village, *hero.destination);
    }
}

Json::Array commandsForKeys(const sim::HeldKeys& before, const sim::HeldKeys& now) {
    const Cell heading = headingOf(now);
    if (heading == headingOf(before)) {
        return {};
    }
    Json::Array commands{keyCommand("move", heading)};
    // The key may be up again before the next turn, so a press also orders one step.
    if (heading != Cell{} && !std::ranges::includes(before, now)) {
        commands.push_back(keyCommand("step", heading));
    }
    return commands;
}

} // namespace copse::kitten
