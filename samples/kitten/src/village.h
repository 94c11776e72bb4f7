#pragma once

#include <copse/json/json.h>
#include <copse/nav/region_graph.h>
#include <copse/random.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace copse::kitten {

using nav::Cell;

inline constexpr int kTurnsPerSecond = 4;
inline constexpr const char* kKitten = "kitten";
inline constexpr const char* kVillager = "villager";
inline constexpr const char* kHero = "hero";

// A tree's enum parameter needs 32 bits.
// NOLINTBEGIN(performance-enum-size)
enum class MapId : std::int32_t { Goals, Hero, Flee, Wander, Safety, Local };
enum class Mood : std::int32_t { Love, Puzzled, Alarmed };
// NOLINTEND(performance-enum-size)

inline constexpr std::array<const char*, 6> kMapNames{"goals", "hero", "flee", "wander", "safety", "local"};

using SharedMap = std::shared_ptr<const nav::DijkstraMap>;

struct Settings {
    nav::Moves moves;
    MapId show = MapId::Goals;
    double heroWeight = 0;
    double treatWeight = 0;
    double prizeWeight = 20;
    double fleeFactor = -1.2;
    double wanderPersistence = 0.75;
    int wanderEvery = 6;
    int loopSteps = 12;
    int loopCells = 4;
    int dayTurns = 60;
    int nightTurns = 0;
    int regionSize = 8;
    int mudCost = 3;
    int treatEvery = 0;
    int mostTreats = 3;
};

/// Anyone who walks. Any number of them can share a cell.
struct Walker {
    std::string id;
    bool present = false;
    Cell cell;
    Cell previous; ///< Where the last turn found it.
    bool facesLeft = false;
    std::int64_t readyAt = 0; ///< The first turn on which it can step again.

    void putAt(Cell place) {
        cell = previous = place;
        present = true;
        readyAt = 0;
    }
};

struct Hero : Walker {
    Cell heading;               ///< Kept until another command changes it.
    std::optional<Cell> tracer; ///< One step that is owed.
    std::optional<Cell> destination;
    std::vector<Cell> route; ///< To the destination, last step first.
    bool takenOver = false;
};

struct Journey {
    Cell destination;
    std::vector<nav::RegionId> route;
    std::vector<nav::RegionId> leg; ///< The part of the route that `map` covers.
    SharedMap map;
};

struct Creature : Walker {
    bool isKitten = false;
    bool hidden = false;
    std::vector<Cell> trail; ///< Its latest steps, oldest first.
    bool looping = false;
    std::vector<Cell> lastLoop;
    std::int64_t loopedAt = 0;
    std::optional<Mood> mood; ///< For this turn only.
    Journey journey;

    [[nodiscard]] const char* role() const { return isKitten ? kKitten : kVillager; }
    [[nodiscard]] bool inPlay() const { return present && !hidden; }
};

struct Treat {
    std::string id;
    Cell cell;
    double weight = 0;
};

struct Hole {
    std::string id;
    Cell cell;
};

struct Theft {
    Treat treat;
    std::int64_t afterTick = 0;
};

/// The unseen point that wanderers follow.
struct Wisp {
    Cell cell;
    Cell heading;
    Cell mapped; ///< Where the wander map leads.
};

/// A map as it was last built.
struct StoredMap {
    std::vector<nav::Goal> goals;
    SharedMap map;
    int builds = 0;
};

/// The whole state of the world but for the agents. Maps and the graph never change once made, so copies share them.
struct Village {
    Settings settings;
    nav::Grid grid;
    std::int64_t tick = 0;
    Random random;
    Hero hero;
    std::vector<Creature> creatures; ///< Kittens first. One that is removed stays here, not present.
    std::vector<Treat> treats;
    std::vector<Hole> holes;
    Wisp wisp;
    std::optional<Theft> theft;
    std::array<StoredMap, kMapNames.size()> maps;
    std::shared_ptr<const nav::RegionGraph> regions;
    int largestMap = 0; ///< In cells.
    int treatsMade = 0;
    int treatsEaten = 0;
    int loops = 0;
    Json::Array events;

    [[nodiscard]] bool isNightAt(std::int64_t turn) const;
    [[nodiscard]] bool isNight() const { return isNightAt(tick); }
    [[nodiscard]] bool hasTreat(Cell cell) const;
    [[nodiscard]] bool hasHole(Cell cell) const;
    [[nodiscard]] bool isOccupied(Cell cell) const;
    [[nodiscard]] bool isTaken(std::string_view id) const;
    /// The steps that can be taken from a cell.
    [[nodiscard]] std::vector<Cell> stepsFrom(Cell cell) const;

    void announce(const char* type, std::string_view entity = {});
    /// An empty id stands for the next free one of `t1`, `t2` and so on.
    void addTreat(Cell cell, double weight, std::string id = {});
    /// Takes a turn, or more if the cell is dear.
    void moveTo(Walker& walker, Cell cell) const;

    /// All that happens before anyone moves.
    void beginTurn();
    /// Adds this turn's step to the creature's trail, and looks for a loop in it.
    void watchForLoop(Creature& creature);
};

} // namespace copse::kitten
