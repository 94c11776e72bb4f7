#pragma once

// The inside of a pool, which the editor's link works with too.

#include <copse/detail/context_copier.h>
#include <copse/runtime/block_arena.h>
#include <copse/runtime/turn_order.h>

#include <copse/pool.h>

#include <array>
#include <list>
#include <map>

namespace copse::detail {

class ErasedReload;
class PoolState;

class TickLog;
struct AgentSlot;
struct PoolSnapshot;

/// Why an agent's hooks are run.
struct Occasion {
    enum class Kind : std::uint8_t {
        Turn,
        Halt,
        Reload,
        Look, ///< No hook runs. Only a recorder has these, to note what an agent has become.
    };
    Kind kind = Kind::Turn;
    Duration dt{};
};

/// How a debugger follows a pool.
class PoolObserver {
public:
    virtual ~PoolObserver() = default;

    /// `alone` is none for a tick of the whole pool. False holds the pool still.
    virtual bool beginTick(Duration dt, AgentId alone) = 0;
    virtual void endTick() = 0;
    /// Ticks an agent, in the pool's place.
    virtual Status runTurn(AgentId id, const AgentSlot& agent, Duration dt) = 0;
    /// Around a halt or a reload. It gives what to run them with, if anything.
    virtual Tracer* beginHooks(AgentId id, const AgentSlot& agent, Occasion occasion) = 0;
    virtual void endHooks() = 0;
    virtual void onRemoved(AgentId id) = 0;
    /// Gives what to run for a tree that is new to the pool: as a rule, that tree.
    virtual Program onNewTree(const Program& tree) = 0;
    /// Just before one of its agents joins.
    virtual void onJoining(Group& group) = 0;

    [[nodiscard]] bool hears(AgentId id) const { return wantsAll || watched == id; }

    /// Unless it wants all, it hears only of this one's hooks.
    AgentId watched;
    bool wantsAll = false;
};

struct AgentSlot {
    std::byte* block = nullptr;
    void* context = nullptr;
    Group* group = nullptr;
    BlockArena* arena = nullptr;
    std::int64_t owed = 0;
    std::uint32_t serial = 0; ///< 0 if it is free.
    std::uint32_t place = 0;  ///< In the order of turns.
    std::uint16_t every = 1;
    std::uint16_t ticksToTurn = 1;
    Status status = Status::Running;

    [[nodiscard]] PooledAgent view() const { return {arena->program(), block, group}; }
};

/// A tree through its reloads. The game may go on spawning with any version that it holds.
struct TreeVersions {
    std::shared_ptr<BlockArena> arena;
    std::pmr::vector<std::weak_ptr<const Code>> formerVersions;

    [[nodiscard]] bool includes(const Program& tree) const;
    /// It has no agents, and the game holds no version to spawn one with.
    [[nodiscard]] bool isForgotten() const;
};

/// Something that runs hooks, and so cannot be done in the middle of one.
struct Change {
    /// A function and not an enum, so that a game links only the kinds of change that it asks for.
    void (PoolState::*make)(const Change&) = nullptr;
    AgentId id{};
    std::optional<Program> from{};
    std::optional<Program> to{};
};

/// A group misses a reload if none of the tree's agents is in it just then. It catches up when one joins.
struct KnownGroup {
    std::weak_ptr<const void> life;
    std::vector<Program> missed{}; ///< Keeps the versions that it was left with alive until then.
};

/// What decides the seeds and the first turns of the agents that a pool spawns next.
struct SpawnCounts {
    std::uint32_t all = 0;
    /// By `every`, so that the agents of each rate are spread evenly over the ticks.
    std::array<std::uint32_t, 64> atRate{};
};

class PoolState {
public:
    /// While it lives, changes wait. It is a misuse if they are waiting already.
    class Busy {
    public:
        explicit Busy(PoolState& state);
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy();

    private:
        PoolState* state_;
    };

    static constexpr const char* kBusy = "a hook cannot tick, save or restore the agents of its own pool";

    PoolState(PoolBase& pool, std::pmr::memory_resource* memory);
    [[nodiscard]] static PoolState& of(PoolBase& pool) { return *pool.state_; }

    [[nodiscard]] bool isBusy() const { return isBusy_; }
    [[nodiscard]] bool contains(AgentId id) const {
        return id && id.slot < agents.size() && agents[id.slot].serial == id.serial;
    }
    /// That of the tree's latest version.
    BlockArena& arenaFor(const Program& tree);
    /// Removing an agent then allocates nothing either.
    void reserveSlots(std::size_t count);
    void setEvery(AgentSlot& agent, std::uint16_t every);
    /// Whoever is there gets its present place.
    void setPlace(std::uint32_t slot, std::uint32_t place);
    /// Call for each restored agent. The counts go back only once all are restored, or later spawns would repeat the
    /// seeds of agents that are still here.
    void restoreSpawns(const SpawnCounts& saved);
    bool tick(Duration dt, AgentId alone);
    /// `to` must have been compiled against the registry of `from`. If it `restarts`, agents move as in a swap.
    Problems replaceTree(const Program& from, const Program& to, bool restarts);
    /// Call before an agent of that tree joins.
    void prepareJoin(Group& group, const Program& tree);
    // From a hook, these wait until the agent's tick has finished.
    void requestHalt(AgentId id);
    void requestRemove(AgentId id);
    void requestSwap(AgentId id, const Program& to);
    /// Makes the changes that wait. Their warnings go to the log, since whoever asked for them has returned.
    void applyWaiting();
    /// Puts it all back as it was, with no hooks. The groups are left to the caller.
    void restore(const PoolSnapshot& snapshot, const ContextCopier& copier);
    /// Removes every agent, forgets its trees, and counts spawns and ticks as a new pool would.
    void startOver();

    /// Destroys the contexts, with no hooks. Their destructors find the pool empty.
    void destroyContexts();

    std::pmr::vector<AgentSlot> agents; ///< By slot.
    std::pmr::vector<std::uint32_t> freeSlots;
    TurnOrder order;
    SpawnCounts spawns;
    bool isClosed = false;                   ///< While the contexts are destroyed with the pool.
    std::pmr::deque<std::pmr::string> names; ///< By slot, as far as any has one.
    std::pmr::list<TreeVersions> trees;
    std::pmr::map<Group*, KnownGroup> groups; ///< Every one that an agent has joined.
    std::pmr::vector<Change> waiting;
    std::uint32_t lastSerial = 0;
    std::int64_t tickCount = 0;
    std::uint64_t changeCount = 0; ///< Goes up whenever an agent comes, goes or changes its tree.
    PoolObserver* observer = nullptr;
    TickLog* activeLog = nullptr; ///< Of the agent whose hooks are running, if it is recorded.
    AgentId current;

private:
    template <class Run>
    void runHooks(std::uint32_t slot, Occasion occasion, const Run& run);
    [[nodiscard]] std::shared_ptr<BlockArena> makeArena(const Program& tree, std::uint32_t treeId) const;
    void giveTurns(Duration dt);
    void giveOwedTurn(std::uint32_t slot);

    inline void giveTurn(std::uint32_t slot, Duration dt);
    void halt(std::uint32_t slot);
    void remove(std::uint32_t slot);
    /// With no `reload`, the agent starts afresh.
    Problems move(std::uint32_t slot, BlockArena& arena, const ErasedReload* reload);
    void noteGroupsLeftWith(const Program& former);
    void catchUp(Group& group, const Program& latest);
    void replace(TreeVersions& versions, const Program& to, bool restarts);
    void makeHalt(const Change& change);
    void makeRemove(const Change& change);
    void makeSwap(const Change& change);
    template <bool Restarts>
    void makeReplace(const Change& change);
    /// Gives its warnings, if it can be made at once.
    Problems request(Change change);
    Problems applyAll();

    PoolBase* pool_;
    std::pmr::memory_resource* memory_;
    /// Those that a reload is emptying. If it runs out of memory, one stays here with the agents that did not move.
    std::pmr::vector<std::shared_ptr<BlockArena>> formerArenas_;
    std::size_t nextWaiting_ = 0; ///< A change that throws is not tried again.
    Problems reloadWarnings_;     ///< Of the changes that are being made, each once.
    /// Set by the first reload, so that a game with none does not link it.
    void (PoolState::*catchUp_)(Group&, const Program&) = nullptr;
    std::uint32_t lastTreeId_ = 0;
    std::pair<std::int64_t, std::uint32_t> restoring_{-1, 0}; ///< The tick and the saved count of the latest restore.
    std::size_t restoredCount_ = 0;                           ///< With those.
    bool isBusy_ = false;
};

/// Calls `run` with a copy of the slot, since a hook that spawns can move the slots.
template <class Run>
[[gnu::always_inline]] inline void PoolState::runHooks(std::uint32_t slot, Occasion occasion, const Run& run) {
    const AgentSlot agent = agents[slot];
    current = {slot, agent.serial};
    if (observer != nullptr && observer->hears(current)) [[unlikely]] {
        run(agent, TickOptions{agent.group, observer->beginHooks(current, agents[slot], occasion)});
        observer->endHooks();
    } else {
        run(agent, TickOptions{agent.group});
    }
}

} // namespace copse::detail
