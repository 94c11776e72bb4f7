#include "kitten/src/village.h"

#include <algorithm>

namespace copse::kitten {
namespace {

void staggerWisp(Village& village) {
    Wisp& wisp = village.wisp;
    const bool persists = village.random.unit() < village.settings.wanderPersistence;
    if (!persists || !village.settings.moves.allows(village.grid, wisp.cell, wisp.heading)) {
        const std::vector<Cell> steps = village.stepsFrom(wisp.cell);
        wisp.heading = steps.empty() ? Cell{} : steps[village.random.below(static_cast<std::uint32_t>(steps.size()))];
    }
    wisp.cell = wisp.cell + wisp.heading;
    if (village.tick % village.settings.wanderEvery == 0) {
        wisp.mapped = wisp.cell;
    }
}

void scatterTreat(Village& village) {
    std::vector<Cell> free;
    for (int y = 0; y < village.grid.height(); ++y) {
        for (int x = 0; x < village.grid.width(); ++x) {
            if (village.grid.cost({x, y}) == 1 && !village.isOccupied({x, y})) {
                free.push_back({x, y});
            }
        }
    }
    if (!free.empty()) {
        village.addTreat(free[village.random.below(static_cast<std::uint32_t>(free.size()))],
                         village.settings.treatWeight);
    }
}

std::vector<Cell> distinct(const std::vector<Cell>& cells) {
    std::vector<Cell> result;
    for (const Cell cell : cells) {
        if (std::ranges::find(result, cell) == result.end()) {
            result.push_back(cell);
        }
    }
    return result;
}

} // namespace

bool Village::isNightAt(std::int64_t turn) const {
    return turn % (settings.dayTurns + settings.nightTurns) >= settings.dayTurns;
}

bool Village::hasTreat(Cell cell) const {
    return std::ranges::find(treats, cell, &Treat::cell) != treats.end();
}

bool Village::hasHole(Cell cell) const {
    return std::ranges::find(holes, cell, &Hole::cell) != holes.end();
}

bool Village::isOccupied(Cell cell) const {
    const auto standsThere = [cell](const Walker& walker) { return walker.present && walker.cell == cell; };
    return standsThere(hero) || std::ranges::any_of(creatures, standsThere) || hasTreat(cell) || hasHole(cell);
}

bool Village::isTaken(std::string_view id) const {
    const auto hasId = [id](const auto& entity) { return entity.id == id; };
    return hasId(hero) || std::ranges::any_of(creatures, hasId) || std::ranges::any_of(treats, hasId) ||
           std::ranges::any_of(holes, hasId);
}

std::vector<Cell> Village::stepsFrom(Cell cell) const {
    std::vector<Cell> steps;
    for (const Cell step : settings.moves.steps()) {
        if (settings.moves.allows(grid, cell, step)) {
            steps.push_back(step);
        }
    }
    return steps;
}

void Village::announce(const char* type, std::string_view entity) {
    Json& event = events.emplace_back(Json::object({{"type", type}}));
    if (!entity.empty()) {
        event.set("entity", entity);
    }
}

void Village::addTreat(Cell cell, double weight, std::string id) {
    while (id.empty() || isTaken(id)) {
        id = 't' + std::to_string(++treatsMade);
    }
    treats.push_back({std::move(id), cell, weight});
}

void Village::moveTo(Walker& walker, Cell cell) const {
    if (cell.x != walker.cell.x) {
        walker.facesLeft = cell.x < walker.cell.x;
    }
    walker.cell = cell;
    walker.readyAt = tick + grid.cost(cell);
}

void Village::beginTurn() {
    ++tick;
    if (isNight() != isNightAt(tick - 1)) {
        announce(isNight() ? "sunset" : "dawn");
    }
    hero.previous = hero.cell;
    for (Creature& creature : creatures) {
        creature.previous = creature.cell;
        creature.mood.reset();
    }
    staggerWisp(*this);
    if (settings.treatEvery > 0 && tick % settings.treatEvery == 0 && std::ssize(treats) < settings.mostTreats) {
        scatterTreat(*this);
    }
}

void Village::watchForLoop(Creature& creature) {
    std::vector<Cell>& trail = creature.trail;
    if (creature.cell != creature.previous) {
        trail.push_back(creature.cell);
        if (std::ssize(trail) > settings.loopSteps) {
            trail.erase(trail.begin());
        }
    } else if (creature.hidden || tick >= creature.readyAt + settings.loopSteps) {
        trail.clear(); // To rest is not to loop.
    }
    std::vector<Cell> cells = distinct(trail);
    const bool looping = std::ssize(trail) == settings.loopSteps && std::ssize(cells) <= settings.loopCells;
    if (looping != creature.looping) {
        announce(looping ? "loop" : "loop_left", creature.id);
        loops += looping ? 1 : 0;
    }
    creature.looping = looping;
    if (looping) {
        std::erase_if(cells, [&trail](Cell cell) { return std::ranges::count(trail, cell) == 1; }); // The way in.
        creature.lastLoop = std::move(cells);
        creature.loopedAt = tick;
    }
}

} // namespace copse::kitten
