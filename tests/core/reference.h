#pragma once

#include "core/random_game.h"

#include <map>
#include <set>

namespace copse::test {

/// The meaning of each node as a plain recursive walk, with none of the runtime's jumps, cursors or watches.
/// It knows only the expressions that pickCase uses. It draws random numbers in the order that the runtime does,
/// since a change in that order would change every saved run.
class Reference {
public:
    Reference(const Node& root, RandomGame& game) : root_(&root), game_(&game), random_(game.seed) {}

    Status tick(const Stimulus& stimulus);

    /// `id:start`, `id:success`, `id:failure` and `id:halt` of every node in the last tick.
    [[nodiscard]] const std::vector<std::string>& events() const { return events_; }
    [[nodiscard]] bool flag() const { return flag_; }
    [[nodiscard]] std::int32_t n() const { return n_; }

private:
    using Nodes = std::vector<const Node*>;

    /// All that is forgotten when a node ends.
    struct Run {
        bool isNew = true;
        Nodes children;
        std::size_t position = 0;
        std::map<std::string, double> params;
        double startedAt = 0;
        int successes = 0;
        int failures = 0;
        std::set<const Node*> triedInVain;
    };

    Status tick(const Node& node);
    void halt(const Node& node);
    void haltChildren(const Node& node);
    Status behave(const Node& node, Run& run);

    Status inTurn(const Node& node, Run& run);
    void shuffle(Nodes& children);
    double exponential();
    Status firstToTakeOver(const Node& node, Run& run, const Nodes& order, Status movesOn, bool haltFirst);
    Status reactive(const Node& node, Run& run);
    Status ifElse(Run& run);
    Status parallel(const Node& node, Run& run);
    Status random(Run& run);
    Status utility(const Node& node, Run& run);
    Status loop(const Node& node, Run& run);
    Status timed(const Node& node, Run& run);
    Status cooldown(const Node& node, Run& run);
    Status gate(const Node& node, Run& run);
    Status leaf(const Node& node);
    Status gameNode(const Node& node, Run& run);
    Status gameTick(const Node& node, const Run& run);

    [[nodiscard]] double evaluate(const Json& value) const;
    /// A parameter as it was when the node started.
    double param(const Node& node, Run& run, const std::string& name, double ifAbsent = 0) const;
    [[nodiscard]] double weightOf(const Node& node) const { return node.weight ? evaluate(*node.weight) : 1; }
    Status callHook(const Node& node, std::string_view hook);
    /// False, after a report, if the hook threw.
    bool tryHook(const Node& node, std::string_view hook);

    const Node* root_;
    RandomGame* game_;
    Random random_;
    double now_ = 0;
    bool flag_ = false;
    std::int32_t n_ = 0;
    bool event_ = false;
    bool eventNextTick_ = false;
    std::map<const Node*, Run> running_;
    std::map<const Node*, double> remembered_; ///< Limit's starts, and the end of Cooldown's pause.
    Nodes haltBeforeAction_;
    int actionStarts_ = 0;
    std::vector<std::string> events_;
};

} // namespace copse::test
