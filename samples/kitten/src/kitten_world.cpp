#include "kitten/src/kitten_world.h"

#include "kitten/src/commands.h"
#include "kitten/src/draw_village.h"
#include "kitten/src/hero.h"
#include "kitten/src/leaves.h"
#include "kitten/src/maps.h"
#include "kitten/src/read_village.h"

#include <copse/sim/state_hash.h>

#include <algorithm>
#include <utility>

namespace copse::kitten {
namespace {

Json describeEntity(const std::string& id, const char* kind, Cell cell) {
    return Json::object({{"id", id}, {"kind", kind}, {"x", cell.x}, {"y", cell.y}});
}

Json rowsOf(const nav::DijkstraMap& map) {
    Json::Array rows;
    for (int y = 0; y < map.height(); ++y) {
        Json::Array row;
        for (int x = 0; x < map.width(); ++x) {
            const std::optional<double> value = map.at({x, y});
            row.push_back(value ? Json(*value) : Json());
        }
        rows.emplace_back(std::move(row));
    }
    return rows;
}

void hashCells(sim::StateHash& hash, std::span<const Cell> cells) {
    hash.add(cells.size());
    for (const Cell cell : cells) {
        hash.add(cell.x, cell.y);
    }
}

void hashWalker(sim::StateHash& hash, const Walker& walker) {
    hash.add(walker.id, walker.present, walker.cell.x, walker.cell.y, walker.readyAt);
}

/// Keeps the nearest of the entities that it is shown, and of equals the first.
class Picker {
public:
    Picker(Vec2 point, double reach) : point_(point), gap_(reach) {}

    template <class Entity>
    void consider(const Entity& entity) {
        // An entity fills its cell.
        const Vec2 offset = point_ - nav::centreOf(entity.cell);
        const double gap = std::max(std::abs(offset.x), std::abs(offset.y)) - 0.5;
        if (id_ ? gap < gap_ : gap <= gap_) {
            gap_ = gap;
            id_ = entity.id;
        }
    }

    [[nodiscard]] std::optional<std::string> id() const { return id_; }

private:
    Vec2 point_;
    double gap_;
    std::optional<std::string> id_;
};

class KittenWorld final : public sim::World {
public:
    KittenWorld(Village village, const sim::Programs& programs, std::uint64_t seed)
        : village_(std::move(village)), seed_(seed) {
        for (std::size_t index = 0; index < village_.creatures.size(); ++index) {
            agents_.push_back(newAgent(index, programs.at(village_.creatures[index].role())));
        }
    }

    [[nodiscard]] std::unique_ptr<World> clone() const override { return std::make_unique<KittenWorld>(*this); }

    /// Copies share maps, but those far apart in time have few in common.
    [[nodiscard]] std::size_t memoryUse() const override {
        using sim::heapUse;
        const auto sizeOf = [](const SharedMap& map) { return map ? map->memoryUse() : 0; };
        std::size_t bytes = sizeof(*this) + village_.grid.cellCount() + heapUse(village_.creatures) +
                            heapUse(village_.treats) + heapUse(village_.holes) + heapUse(village_.hero.route) +
                            heapUse(agents_);
        for (const StoredMap& stored : village_.maps) {
            bytes += heapUse(stored.goals) + sizeOf(stored.map);
        }
        for (std::size_t index = 0; index < agents_.size(); ++index) {
            const Creature& creature = village_.creatures[index];
            bytes += heapUse(creature.trail) + heapUse(creature.lastLoop) + heapUse(creature.journey.route) +
                     heapUse(creature.journey.leg) + sizeOf(creature.journey.map) + heapUse(agents_[index].bytes());
        }
        return bytes;
    }

    void apply(const Json& command) override {
        applyCommand(village_, command);
        if (const std::size_t index = indexOf(command["entity"].text());
            index < agents_.size() && !village_.creatures[index].present) {
            halt(index);
        }
    }

    void step() override {
        village_.beginTurn();
        stepHero(village_);
        for (std::size_t index = 0; index < agents_.size(); ++index) {
            Self self{village_, village_.creatures[index]};
            if (self.body.present) {
                agents_[index].tick(self, 1.0 / kTurnsPerSecond, tracerOf(index));
                village_.watchForLoop(self.body);
            }
        }
    }

    void setTree(std::string_view role, const Program& program) override {
        for (std::size_t index = 0; index < agents_.size(); ++index) {
            if (village_.creatures[index].role() == role) {
                halt(index);
                village_.creatures[index].journey = {};
                agents_[index] = newAgent(index, program);
            }
        }
    }

    void reload(std::string_view role, const Program& program) override {
        for (std::size_t index = 0; index < agents_.size(); ++index) {
            if (Self self{village_, village_.creatures[index]}; village_.creatures[index].role() == role) {
                agents_[index].reload({agents_[index].tree(), Tree<Self>(program)}, self, tracerOf(index));
            }
        }
    }

    [[nodiscard]] std::uint64_t hash() const override {
        sim::StateHash hash;
        const Hero& hero = village_.hero;
        const Wisp& wisp = village_.wisp;
        hash.add(village_.tick, village_.random.state(), village_.treatsMade, hero.takenOver);
        hashWalker(hash, hero);
        hashCells(hash, std::array{hero.heading, hero.tracer.value_or(Cell{}), hero.destination.value_or(hero.cell),
                                   wisp.cell, wisp.heading, wisp.mapped});
        for (std::size_t index = 0; index < agents_.size(); ++index) {
            const Creature& creature = village_.creatures[index];
            const Journey& journey = creature.journey;
            hashWalker(hash, creature);
            hashCells(hash, creature.trail);
            hash.add(creature.hidden, journey.destination.x, journey.destination.y, journey.route.size(),
                     agents_[index]);
        }
        for (const Treat& treat : village_.treats) {
            hash.add(treat.id, treat.cell.x, treat.cell.y, treat.weight);
        }
        for (const Hole& hole : village_.holes) {
            hash.add(hole.id, hole.cell.x, hole.cell.y);
        }
        for (int y = 0; y < village_.grid.height(); ++y) {
            for (int x = 0; x < village_.grid.width(); ++x) {
                hash.add(village_.grid.cost({x, y}));
            }
        }
        return hash.value();
    }

    void describe(Json& state) const override {
        Json::Array entities;
        for (const Creature& creature : village_.creatures) {
            if (creature.inPlay()) {
                entities.emplace_back(describeEntity(creature.id, creature.role(), creature.cell))
                    .set("looping", creature.looping);
            }
        }
        if (village_.hero.present) {
            entities.push_back(describeEntity(village_.hero.id, kHero, village_.hero.cell));
        }
        for (const Treat& treat : village_.treats) {
            entities.emplace_back(describeEntity(treat.id, "treat", treat.cell)).set("weight", treat.weight);
        }
        for (const Hole& hole : village_.holes) {
            entities.push_back(describeEntity(hole.id, "hole", hole.cell));
        }
        state.set("entities", std::move(entities));
        const SharedMap goals = peekMap(village_, village_.creatures.front(), MapId::Goals);
        state.set("fields", Json::object({{"goals", rowsOf(*goals)}}));
    }

    [[nodiscard]] Json metrics() const override {
        Json metrics = Json::object(
            {{"treats_eaten", village_.treatsEaten}, {"loops", village_.loops}, {"largest_map", village_.largestMap}});
        for (std::size_t map = 0; map < kMapNames.size(); ++map) {
            metrics.set(std::string(kMapNames[map]) + "_builds", village_.maps[map].builds);
        }
        return metrics;
    }

    [[nodiscard]] std::vector<sim::AgentEntry> agents() const override {
        std::vector<sim::AgentEntry> entries;
        for (std::size_t index = 0; index < agents_.size(); ++index) {
            if (const Creature& creature = village_.creatures[index]; creature.present) {
                entries.push_back({creature.id, creature.role(), &agents_[index]});
            }
        }
        return entries;
    }

    [[nodiscard]] const AgentBase* agent(std::string_view id) const override {
        const std::size_t index = indexOf(id);
        return index < agents_.size() && village_.creatures[index].present ? &agents_[index] : nullptr;
    }

    [[nodiscard]] std::optional<std::string> agentAt(Vec2 point, double reach) const override {
        return pickCreature(point, reach).id();
    }

    [[nodiscard]] std::optional<std::string> movableAt(Vec2 point, double reach) const override {
        Picker picker = pickCreature(point, reach);
        if (village_.hero.present) {
            picker.consider(village_.hero);
        }
        for (const Treat& treat : village_.treats) {
            picker.consider(treat);
        }
        for (const Hole& hole : village_.holes) {
            picker.consider(hole);
        }
        return picker.id();
    }

    /// No node of this world gives a tree an entity.
    [[nodiscard]] std::string nameOf(Entity /*entity*/) const override { return {}; }

    [[nodiscard]] Vec2 size() const override { return pictureSize(village_); }
    [[nodiscard]] std::vector<sim::Overlay> overlays() const override { return overlaysOf(village_); }
    void draw(sim::DrawList& list, const sim::View& view) const override { drawVillage(village_, view, list); }
    [[nodiscard]] Json::Array takeEvents() override { return std::exchange(village_.events, {}); }

private:
    [[nodiscard]] Tracer* tracerOf(std::size_t index) const {
        return tracerFor(village_.creatures[index].id, agents_[index]);
    }

    [[nodiscard]] Agent<Self> newAgent(std::size_t index, const Program& program) const {
        return Agent<Self>(Tree<Self>(program), Random::mix(seed_) + index + 1);
    }

    [[nodiscard]] std::size_t indexOf(std::string_view id) const {
        return static_cast<std::size_t>(std::ranges::find(village_.creatures, id, &Creature::id) -
                                        village_.creatures.begin());
    }

    [[nodiscard]] Picker pickCreature(Vec2 point, double reach) const {
        Picker picker(point, reach);
        for (const Creature& creature : village_.creatures) {
            if (creature.inPlay()) {
                picker.consider(creature);
            }
        }
        return picker;
    }

    void halt(std::size_t index) {
        Self self{village_, village_.creatures[index]};
        agents_[index].halt(self, tracerOf(index));
    }

    Village village_;
    std::vector<Agent<Self>> agents_; ///< One for each creature, in the same order.
    std::uint64_t seed_;
};

} // namespace

sim::WorldType worldType() {
    sim::WorldType type;
    type.name = "kitten";
    type.ticksPerSecond = kTurnsPerSecond;
    type.defaultTicks = std::int64_t{60} * kTurnsPerSecond;
    type.roles = {{kKitten, "kitten.bt.json"}, {kVillager, "villager.bt.json"}};
    type.registry = std::make_shared<const Registry<Self>>(makeRegistry());
    type.tools = {{"Treat", Json::object({{"do", "treat"}})},
                  {"Wall", Json::object({{"do", "wall"}}), true},
                  {"Erase", Json::object({{"do", "erase"}}), true},
                  {"Hero", Json::object({{"do", "place"}, {"entity", kHero}})}};
    type.events = {"eaten", "crow", "loop", "loop_left", "sunset", "dawn", "hid", "returned"};
    type.controlsHelp = "WASD to walk the hero";
    type.create = [](const sim::Scenario& scenario, const sim::Programs& programs, std::uint64_t seed,
                     ProblemSink& sink) {
        return std::make_unique<KittenWorld>(readVillage(scenario, seed, sink), programs, seed);
    };
    type.commandsFor = commandsForKeys;
    return type;
}

} // namespace copse::kitten
