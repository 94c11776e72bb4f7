#include "workloads.h"

#include "leaves.h"

#include <copse/copse.h>

#include <cstdio>
#include <stdexcept>

namespace copse::bench {
namespace {

constexpr std::uint32_t kIdleAction = kGuardBranches;
constexpr std::uint32_t kWideSide = 10;
constexpr std::int32_t kDeepTicks = 256;
constexpr Duration kFrame = 1.0 / 60;

constexpr std::int32_t lengthOf(std::uint32_t action) {
    return action == kIdleAction ? 0 : 3 + static_cast<std::int32_t>(action % 3);
}

/// The loop that both versions share. `Brain` ticks one agent.
template <class Brain, bool RerollsSenses>
class CrowdOf final : public Crowd {
public:
    CrowdOf(std::size_t agents, Brain brain) : npcs_(agents), brain_(std::move(brain)) {
        for (Npc& npc : npcs_) {
            rerollSenses(npc, random_);
        }
    }

    void tick() override {
        for (std::size_t agent = 0; agent < npcs_.size(); ++agent) {
            if (RerollsSenses && random_.below(16) == 0) {
                rerollSenses(npcs_[agent], random_);
            }
            brain_.tick(agent, npcs_[agent]);
        }
    }

    [[nodiscard]] std::uint64_t checksum() const override {
        std::uint64_t sum = 0;
        for (const Npc& npc : npcs_) {
            sum = Random::mix(sum + npc.checksum);
        }
        return sum;
    }

    [[nodiscard]] std::size_t bytesPerAgent() const override { return brain_.bytesPerAgent(); }

private:
    std::vector<Npc> npcs_;
    Brain brain_;
    Random random_{1};
};

class TreeBrain {
public:
    TreeBrain(std::size_t agents, Tree<Npc> tree)
        : tree_(std::move(tree)), size_(tree_.agentSize()), blocks_(agents * size_) {
        for (std::size_t agent = 0; agent < agents; ++agent) {
            tree_.initAgent(&blocks_[agent * size_], agent);
        }
    }

    void tick(std::size_t agent, Npc& npc) { tree_.tick(&blocks_[agent * size_], npc, kFrame); }
    [[nodiscard]] std::size_t bytesPerAgent() const { return size_; }

private:
    Tree<Npc> tree_;
    std::size_t size_;
    std::vector<std::byte> blocks_;
};

template <class Memory>
class HandBrain {
public:
    explicit HandBrain(std::size_t agents) : memories_(agents) {}

    void tick(std::size_t agent, Npc& npc) { memories_[agent].tick(npc); }
    [[nodiscard]] static std::size_t bytesPerAgent() { return sizeof(Memory); }

private:
    std::vector<Memory> memories_;
};

class HandGuard {
public:
    void tick(Npc& npc) {
        for (std::uint32_t branch = 0; branch < kGuardBranches; ++branch) {
            if (sense(npc, 2 * branch) && sense(npc, (2 * branch) + 1)) {
                act(npc, branch);
                return;
            }
            if (running_ == branch) {
                stop(npc);
            }
        }
        act(npc, kIdleAction);
    }

private:
    static constexpr std::uint32_t kNone = 0xff;

    void stop(Npc& npc) {
        if (running_ != kNone) {
            halted(npc, running_);
        }
        running_ = kNone;
    }

    void act(Npc& npc, std::uint32_t action) {
        if (running_ != action) {
            stop(npc);
            ticks_ = 0;
        }
        running_ = actFor(npc, action, ticks_, lengthOf(action)) == Status::Running ? action : kNone;
    }

    std::uint32_t running_ = kNone;
    std::int32_t ticks_ = 0;
};

struct HandWide {
    static void tick(Npc& npc) {
        for (std::uint32_t action = 0; action < kWideSide * kWideSide; ++action) {
            actAtOnce(npc, action);
        }
    }
};

struct HandDeep {
    std::int32_t ticks = 0;

    void tick(Npc& npc) {
        if (actFor(npc, 0, ticks, kDeepTicks) != Status::Running) {
            ticks = 0;
        }
    }
};

Json leaf(const std::string& type, std::uint32_t number) {
    return Json::object({{"type", type + std::to_string(number)}});
}
Json parent(const char* type, Json children) {
    return Json::object({{"type", type}, {"children", std::move(children)}});
}

void addAction(Registry<Npc>& registry, std::uint32_t action, std::int32_t length) {
    auto node = registry.action("Act" + std::to_string(action));
    const auto ticks = node.state<std::int32_t>("ticks");
    node.onTick([=](Npc& npc, Call call) { return actFor(npc, action, call.state(ticks), length); });
    node.onHalt([=](Npc& npc) { halted(npc, action); });
}

Tree<Npc> treeOf(const Registry<Npc>& registry, const Json& root) {
    const std::string text = Json::object({{"copse", 1}, {"root", root}}).dump();
    const auto tree = load("bench", registry, {[&text](const std::string&) { return Result<std::string>{text, {}}; }});
    if (!tree) {
        throw std::runtime_error(tree.problems.front().text());
    }
    return *tree;
}

template <class Hand, bool RerollsSenses>
Workload makeWorkload(std::string name, std::size_t agents, const Tree<Npc>& tree) {
    return {std::move(name), tree.nodes().size(),
            std::make_unique<CrowdOf<TreeBrain, RerollsSenses>>(agents, TreeBrain(agents, tree)),
            std::make_unique<CrowdOf<HandBrain<Hand>, RerollsSenses>>(agents, HandBrain<Hand>(agents))};
}

Tree<Npc> guardTree() {
    Registry<Npc> registry;
    Json branches;
    for (std::uint32_t branch = 0; branch < kGuardBranches; ++branch) {
        Json steps;
        for (const std::uint32_t which : {2 * branch, (2 * branch) + 1}) {
            registry.condition("Sense" + std::to_string(which)).onTick([=](Npc& npc) { return sense(npc, which); });
            steps.push(leaf("Sense", which));
        }
        addAction(registry, branch, lengthOf(branch));
        steps.push(leaf("Act", branch));
        branches.push(parent("ReactiveSequence", steps));
    }
    addAction(registry, kIdleAction, lengthOf(kIdleAction));
    branches.push(leaf("Act", kIdleAction));
    return treeOf(registry, parent("ReactiveSelector", branches));
}

Workload wide(std::size_t agents) {
    Registry<Npc> registry;
    Json rows;
    for (std::uint32_t row = 0; row < kWideSide; ++row) {
        Json actions;
        for (std::uint32_t action = row * kWideSide; action < (row + 1) * kWideSide; ++action) {
            registry.action("Act" + std::to_string(action)).onTick([=](Npc& npc) { actAtOnce(npc, action); });
            actions.push(leaf("Act", action));
        }
        rows.push(parent("Sequence", actions));
    }
    return makeWorkload<HandWide, false>("wide", agents, treeOf(registry, parent("Sequence", rows)));
}

Workload deep(std::string name, std::size_t agents, int depth) {
    Registry<Npc> registry;
    addAction(registry, 0, kDeepTicks);
    Json root = leaf("Act", 0);
    for (int level = 0; level < depth; ++level) {
        root = parent("Sequence", Json::array({root}));
    }
    return makeWorkload<HandDeep, false>(std::move(name), agents, treeOf(registry, root));
}

} // namespace

std::vector<Workload> makeWorkloads(std::size_t agents) {
    std::vector<Workload> workloads;
    workloads.push_back(makeWorkload<HandGuard, true>("guard", agents, guardTree()));
    workloads.push_back(wide(agents));
    workloads.push_back(deep("deep", agents, 20));
    workloads.push_back(deep("deep_200", agents, 200));
    return workloads;
}

Program guardProgram() {
    return guardTree();
}

std::optional<std::string> outputOf(const std::string& command) {
    std::string printed;
    FILE* output = popen(command.c_str(), "r");
    for (int letter = 0; output != nullptr && (letter = std::fgetc(output)) != EOF;) {
        printed += static_cast<char>(letter);
    }
    return output != nullptr && pclose(output) == 0 ? std::optional(printed) : std::nullopt;
}

bool doEqualWork(const Workload& workload, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        workload.tree->tick();
        workload.hand->tick();
    }
    return workload.tree->checksum() == workload.hand->checksum();
}

} // namespace copse::bench
