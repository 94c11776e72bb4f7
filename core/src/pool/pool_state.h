#pragma once

// The inside of a pool, which the editor's link works with too.

#include "pool/troop.h"

#include <copse/pool.h>

#include <array>
#include <list>

namespace copse::detail {

class ErasedReload;

/// How a debugger follows a pool.
class PoolObserver {
public:
    virtual ~PoolObserver() = default;

    /// `alone` is none for a tick of the whole pool. False holds the pool still.
    virtual bool beginTick(Duration dt, AgentId alone) = 0;
    /// Asked just before an agent is ticked, or else halted or reloaded. The view lasts until that is done.
    virtual Tracer* tracerFor(AgentId id, const AgentBase& agent, bool isTurn) = 0;
    virtual void endTick() = 0;

    /// Unless it wants all, it is asked only about this one.
    AgentId watched;
    bool wantsAll = false;
};

struct Seat {
    std::byte* block = nullptr;
    void* context = nullptr;
    Group* group = nullptr;
    Troop* troop = nullptr;
    std::int64_t owed = 0;
    std::uint32_t serial = 0; ///< 0 if it is free.
    std::uint16_t every = 1;
    std::uint16_t ticksToTurn = 1;
    Status status = Status::Running;

    [[nodiscard]] PooledAgent view() const { return {troop->program(), block, group}; }
};

/// A tree through its reloads. The game may go on spawning with any version that it holds.
struct Lineage {
    std::unique_ptr<Troop> troop;
    std::vector<std::weak_ptr<const Code>> formerVersions{};

    [[nodiscard]] bool includes(const Program& tree) const;
};

/// Something that runs hooks, and so cannot be done in the middle of one.
struct Change {
    enum class Kind : std::uint8_t { Halt, Remove, Swap, Reload, Restart };

    Kind kind = Kind::Halt;
    AgentId id{};
    std::optional<Program> from{};
    std::optional<Program> to{};
};

class PoolState {
public:
    /// While it lives, changes wait. Throws std::logic_error if they are waiting already.
    class Busy {
    public:
        explicit Busy(PoolState& state);
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy();

    private:
        PoolState* state_;
    };

    explicit PoolState(PoolBase& pool) : pool_(&pool) {}
    [[nodiscard]] static PoolState& of(PoolBase& pool) { return *pool.state_; }

    [[nodiscard]] bool contains(AgentId id) const {
        return id && id.slot < seats.size() && seats[id.slot].serial == id.serial;
    }
    /// 0 if it is not there.
    [[nodiscard]] std::uint32_t lineageOf(AgentId id) const {
        return contains(id) ? seats[id.slot].troop->lineage() : 0;
    }

    /// That of the tree's latest version.
    Troop& troopFor(const Program& tree);
    void setEvery(Seat& seat, std::uint16_t every);
    bool tick(Duration dt, AgentId alone);
    /// `to` must have been compiled against the registry of `from`. If it `restarts`, agents move as in a swap.
    Problems replaceTree(const Program& from, const Program& to, bool restarts);
    void request(Change change);
    /// Makes the changes that wait.
    void settle();
    /// Destroys the contexts, with no hooks. Their destructors find the pool empty.
    void closeDown();

    std::vector<Seat> seats;
    std::vector<std::uint32_t> freeSlots;
    bool isClosed = false;         ///< While the contexts are destroyed with the pool.
    std::deque<std::string> names; ///< By slot, as far as any has one.
    std::list<Lineage> lineages;
    std::vector<Change> waiting;
    std::uint32_t lastSerial = 0;
    std::int64_t tickCount = 0;
    std::uint64_t changeCount = 0; ///< Goes up whenever an agent comes, goes or changes its tree.
    PoolObserver* observer = nullptr;
    AgentId current;

private:
    template <class Run>
    void runHooks(std::uint32_t slot, bool isTurn, const Run& run);
    void giveTurns(Duration dt);
    void giveTurn(std::uint32_t slot);
    void halt(std::uint32_t slot);
    void remove(std::uint32_t slot);
    /// With no `reload`, the agent starts afresh.
    void move(std::uint32_t slot, Troop& troop, const ErasedReload* reload);
    void replace(Lineage& lineage, const Program& to, bool restarts);
    void apply(const Change& change);

    PoolBase* pool_;
    /// By `every`, so that the agents of each rate are spread evenly over the ticks.
    std::array<std::uint32_t, 64> spawnsAtRate_{};
    std::uint32_t lastLineage_ = 0;
    bool isBusy_ = false;
};

} // namespace copse::detail
