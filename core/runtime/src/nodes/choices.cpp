// Composites that run one child, chosen by weight.

#include <copse/runtime/builtin.h>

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

Status resumeUtility(Step step) {
    auto& state = step.state<UtilityState>();
    std::uint32_t best = 0;
    double bestScore = 0;
    for (std::uint32_t child = 0; child < step.childCount(); ++child) {
        const std::optional<double> weight = step.weight(child);
        if (!weight) {
            step.haltChild(state.chosen);
            return Status::Failure;
        }
        const double score = *weight + (step.isRunning(child) ? state.stickiness : 0);
        if (child == 0 || score > bestScore) {
            best = child;
            bestScore = score;
        }
    }
    if (best != state.chosen) {
        step.haltChild(state.chosen);
        state.chosen = best;
    }
    return step.tickChild(best);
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
    all.push_back({{.name = "Utility",
                    .kind = NodeKind::Composite,
                    .description = "On every tick runs the child of highest weight, halting the previous one first, "
                                   "and gives its result. The first child wins a tie.",
                    .params = {{"stickiness", TypeKind::Float, "Added to the running child's weight.", 0.0}},
                    .usesWeights = true},
                   {.behavior = {.start = kStarter<startUtility>,
                                 .resume = asHook<resumeUtility>,
                                 .stateSize = sizeof(UtilityState),
                                 .adopt = adoptUtility}},
                   nullptr,
                   {{{"stickiness", SavedField::Kind::Float, offsetof(UtilityState, stickiness)},
                     {"chosen", SavedField::Kind::Int, offsetof(UtilityState, chosen)}},
                    [](Step step) { return runsOnly(step, step.state<UtilityState>().chosen); }}});
}

} // namespace copse::detail
