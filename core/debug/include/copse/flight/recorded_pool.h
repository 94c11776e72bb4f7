#pragma once

#include <copse/flight/agent_log.h>

#include <utility>

namespace copse::debug {

class RecordedGame;

/// An editor's side of one pool, which it hears on that pool's thread.
class PoolListener {
public:
    virtual ~PoolListener() = default;
    virtual void beginTick() = 0;
    /// Null if it has no use for these hooks.
    virtual Tracer* tracerFor(AgentId id, const std::string& name, const detail::AgentSlot& agent, bool isTurn) = 0;

    /// Unless it wants all, it is asked only about this one.
    AgentId watched;
    bool wantsAll = false;
};

/// Names and records the agents of one pool.
class RecordedPool final : public detail::PoolObserver {
public:
    RecordedPool(RecordedGame& game, PoolBase& pool, detail::ContextCopier copier);
    RecordedPool(const RecordedPool&) = delete;
    RecordedPool& operator=(const RecordedPool&) = delete;
    ~RecordedPool() override;

    [[nodiscard]] RecordedGame& game() const { return *game_; }
    [[nodiscard]] PoolBase& pool() const { return *pool_; }
    [[nodiscard]] detail::PoolState& state() const { return *state_; }
    [[nodiscard]] const detail::ContextCopier& copier() const { return copier_; }

    /// No two living agents of a game have the same.
    const std::string& nameOf(AgentId id) { return memberOf(id).name; }
    std::shared_ptr<const RecordedTree> treeOf(const detail::BlockArena& arena);

    /// Empties the pool, which then names its agents as a new one would.
    void startOver();

    void setListener(PoolListener* listener);
    /// Call when the listener's wishes or the game's mode have changed.
    void updateFilter();

    /// In the present tick of the game.
    [[nodiscard]] bool hasTicked() const { return hasTicked_; }
    bool takeHasTicked() { return std::exchange(hasTicked_, false); }
    /// Finishes the open chunks. If it `forgets`, it meets its agents anew, as after a restore.
    void closeChunks(bool forgets);
    void copyOpenChunks(Chunks& into, const std::string* agent);
    [[nodiscard]] std::size_t memoryUse() const;

private:
    struct Role {
        std::string name;
        std::vector<std::weak_ptr<const RecordedTree>> versions; ///< Weak, so that the pool can forget a tree.
    };

    struct Member {
        Member(AgentId agent, std::string given) : id(agent), name(given), log(std::move(given)) {}

        AgentId id;
        std::string name;
        Tick lastAlone = 0; ///< The tick of its last turn alone.

        AgentLog log;
    };

    bool beginTick(Duration dt, AgentId alone) override;
    void endTick() override;
    Status runTurn(AgentId id, const detail::AgentSlot& agent, Duration dt) override;
    Tracer* beginHooks(AgentId id, const detail::AgentSlot& agent, detail::Occasion occasion) override;
    void endHooks() override;
    void onRemoved(AgentId id) override;
    Program onNewTree(const Program& tree) override;
    void onJoining(Group& group) override;

    Member& memberOf(AgentId id) {
        const bool isKnown = id.slot < members_.size() && members_[id.slot] && members_[id.slot]->id == id;
        return isKnown ? *members_[id.slot] : addMember(id);
    }
    Member& addMember(AgentId id);
    Status runUsualTurn(Member& member, const detail::AgentSlot& agent, Duration dt);
    Status runAnyTurn(AgentId id, const detail::AgentSlot& agent, Duration dt);
    /// What an agent has become, if it has had no hooks since a reload.
    [[nodiscard]] std::optional<Chunk> chunkAfterReload(const Member& member);
    void startChunk(Member& member, const detail::AgentSlot& agent, detail::Occasion occasion);

    RecordedGame* game_;
    PoolBase* pool_;
    detail::PoolState* state_;
    detail::ContextCopier copier_;
    PoolListener* listener_ = nullptr;
    std::vector<std::unique_ptr<Member>> members_; ///< By slot.
    std::map<std::uint32_t, Role> roles_;          ///< By the pool's id for the tree.

    std::size_t chunkSize_ = 0;
    bool records_ = false;
    bool onlyRecords_ = false; ///< Any but the watched agent.
    bool hasTicked_ = false;
    bool isAlone_ = false;
    detail::GroupWatch* activeWatch_ = nullptr;
    detail::TickLog* outerLog_ = nullptr; ///< What that had before.
};

} // namespace copse::debug
