#pragma once

#include <copse/debug/target.h>
#include <copse/registry.h>
#include <copse/remote/game_address.h>
#include <copse/remote/protocol.h>

#include <map>
#include <memory>

namespace copse::remote {

/// The debugger's end of the link: a game in another process, as a Target. It connects, and reconnects, by itself, and
/// never waits. What it has seen of a game that has gone can be viewed until another answers.
class Client final : public debug::Target {
public:
    /// Gives the path by which to know each tree of a role, from the tree's name in its export.
    using Locate = std::function<std::map<std::string, std::string>(const std::string& role, const Program& exported)>;

    explicit Client(GameAddress address, Locate locate = {});
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() override;

    struct News {
        bool isNewGame = false;                ///< All that was known of an earlier one is gone, its breakpoints too.
        bool changed = false;                  ///< In any way.
        std::vector<std::string> newTrees;     ///< The roles that run a tree which did not come from `setTree`.
        std::vector<std::string> refusals;     ///< What the game would not do, and why.
        std::vector<std::string> refusedRoles; ///< Those whose tree was among that.
    };
    /// Call many times a second. It takes in what the game has said, up to its next tick.
    News poll();
    /// Whether that tick has come. `step` at the last tick takes it in, and otherwise asks the game for one.
    [[nodiscard]] bool hasNewTick() const;
    /// Takes it in while an earlier tick is in view. Gives false, and does nothing, if it hit a breakpoint.
    bool passNewTick();

    [[nodiscard]] const GameAddress& address() const;
    [[nodiscard]] bool isAttached() const;
    /// Why it is not attached, or that the game has fallen silent; empty if there is nothing to say.
    [[nodiscard]] std::string trouble() const;
    [[nodiscard]] const std::string& game() const;
    [[nodiscard]] bool isPaused() const;
    void setPaused(bool paused);

    /// What each role runs now.
    [[nodiscard]] std::map<std::string, Program> trees() const;
    /// The game's node types, with code that must never run. Compile trees for `setTree` against it.
    [[nodiscard]] std::shared_ptr<const RegistryBase> registry() const;

    [[nodiscard]] bool canRewind() const override { return false; }
    [[nodiscard]] int ticksPerSecond() const override;
    [[nodiscard]] debug::Tick tick() const override;
    [[nodiscard]] debug::Tick firstTick() const override;
    [[nodiscard]] debug::Tick lastTick() const override;
    std::optional<debug::Hit> step() override;
    void seek(debug::Tick tick) override;

    [[nodiscard]] std::vector<debug::AgentInfo> agents() const override;
    [[nodiscard]] const std::string& watched() const override;
    /// The history starts again, since the game tells only of the agent that is watched.
    void watch(const std::string& agent) override;
    void setTraceLevel(debug::TraceLevel traceLevel) override;
    [[nodiscard]] const debug::Crowd& crowd() const override;
    void clearTallies() override;

    [[nodiscard]] std::optional<State> state() const override;
    /// On a tick on which the agent had no turn, that of its last turn.
    [[nodiscard]] const debug::TickTrace& trace() const override;
    [[nodiscard]] const debug::History& history() const override;
    bool fillHistory(debug::Tick /*near*/) override { return false; }

    [[nodiscard]] std::size_t futureCount() const override { return 1; }
    void setBreakpoints(std::vector<debug::Breakpoint> breakpoints) override;
    bool poke(KeyPosition key, const Value& value) override;
    void force(NodeIndex node, std::optional<Status> result) override;
    void setTree(const std::string& role, const Program& program, bool restarts) override;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace copse::remote
