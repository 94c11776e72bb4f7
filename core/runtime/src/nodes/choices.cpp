// Composites that choose among their children by weight.

#include <copse/runtime/builtin.h>

#include <cmath>
#include <limits>

namespace copse::detail {
namespace {

Status resumeRandom(Step step) {
    return step.tickChild(step.state<std::uint32_t>());
}

/// Each child replaces the pick so far with its share of the weight so far. That reads every weight just once,
/// which matters because a weight may call random().
Status startRandom(Step step) {
    double total = 0;
    for (std::uint32_t child = 0; child < step.childCount(); ++child) {
        const std::optional<double> weight = step.weight(child);
        if (!weight) {
            return Status::Failure;
        }
        if (*weight > 0) {
            const bool isFirst = total == 0;
            total += *weight;
            if (isFirst || step.random().unit() * total < *weight) {
                step.state<std::uint32_t>() = child;
            }
        }
    }
    return total > 0 ? resumeRandom(step) : Status::Failure;
}

void adoptRandom(Step step, const FormerOp& former) {
    step.state<std::uint32_t>() = former.children[former.state<std::uint32_t>()];
}

struct UtilityState {
    double stickiness = 0;
    std::uint32_t chosen = 0;
};

/// One for each child follows the state. They count only during a tick.
struct Score {
    double weight = 0;
    std::uint32_t child = 0;
};

bool ranksBelow(const Score& a, const Score& b) {
    return a.weight < b.weight || (a.weight == b.weight && a.child > b.child);
}

bool weighChildren(Step step, std::span<Score> scores) {
    for (std::uint32_t child = 0; child < scores.size(); ++child) {
        const std::optional<double> weight = step.weight(child);
        if (!weight) {
            return false;
        }
        const double sum = *weight + (step.isRunning(child) ? step.state<UtilityState>().stickiness : 0);
        scores[child].weight = std::isnan(sum) ? -std::numeric_limits<double>::infinity() : sum;
        scores[child].child = child;
    }
    return true;
}

Status tryBestFirst(Step step, std::span<Score> scores) {
    auto& chosen = step.state<UtilityState>().chosen;
    std::ranges::make_heap(scores, ranksBelow);
    for (std::span<Score> left = scores; !left.empty(); left = left.first(left.size() - 1)) {
        std::ranges::pop_heap(left, ranksBelow);
        const Score& score = left.back();
        if (left.size() < scores.size() && score.weight <= 0) {
            break;
        }
        const bool interrupts = score.child != chosen && step.isRunning(chosen);
        const Status status = interrupts ? step.tryChildBefore(score.child, chosen) : step.tickChild(score.child);
        if (status != Status::Failure) {
            if (score.child != chosen) {
                step.haltChild(chosen);
            }
            chosen = score.child;
            return status;
        }
    }
    return Status::Failure;
}

Status resumeUtility(Step step) {
    const std::span scores(&step.state<Score>(sizeof(UtilityState)), step.childCount());
    const Status status = weighChildren(step, scores) ? tryBestFirst(step, scores) : Status::Failure;
    if (status == Status::Failure) {
        step.haltChild(step.state<UtilityState>().chosen);
    }
    return status;
}

Status startUtility(Step step) {
    const std::optional<double> stickiness = step.param<double>(0);
    if (!stickiness) {
        return Status::Failure;
    }
    auto& state = step.state<UtilityState>();
    state.stickiness = *stickiness;
    state.chosen = 0;
    return resumeUtility(step);
}

void adoptUtility(Step step, const FormerOp& former) {
    const auto& state = former.state<UtilityState>();
    step.state<UtilityState>() = {state.stickiness, former.children[state.chosen]};
}

} // namespace

void addChoices(Builtins& all) {
    all.push_back({{.name = "Random",
                    .kind = NodeKind::Composite,
                    .description = "Picks one child at random by weight, keeps it while it runs, and gives its "
                                   "result. A weight of 0 is never picked; if all are 0 it fails.",
                    .usesWeights = true},
                   {.behavior = {.start = kStarter<startRandom>,
                                 .resume = asHook<resumeRandom>,
                                 .stateSize = sizeof(std::uint32_t),
                                 .adopt = adoptRandom}},
                   nullptr,
                   {{{"chosen"}}, [](Step step) { return runsOnly(step, step.state<std::uint32_t>()); }}});
    all.push_back(
        {{.name = "Utility",
          .kind = NodeKind::Composite,
          .description =
              "A ReactiveSelector that on every tick tries its children by weight, highest first. The earlier child "
              "wins a tie. Apart from the best, a child is tried only if its weight is above 0.",
          .params = {{"stickiness", TypeKind::Float, "Added to the running child's weight.", 0.0}},
          .usesWeights = true},
         {.behavior = {.start = kStarter<startUtility>,
                       .resume = asHook<resumeUtility>,
                       .stateSize = sizeof(UtilityState),
                       .statePerChild = sizeof(Score),
                       .haltsFirst = true,
                       .adopt = adoptUtility}},
         nullptr,
         {{{"stickiness", SavedField::Kind::Float, offsetof(UtilityState, stickiness)},
           {"chosen", SavedField::Kind::Int, offsetof(UtilityState, chosen)}},
          [](Step step) { return runsOnly(step, step.state<UtilityState>().chosen); }}});
}

} // namespace copse::detail
