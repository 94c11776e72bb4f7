#include "runtime/nodes/builtin.h"

#include <limits>

namespace copse::detail {
namespace {

/// Each counts down.
struct Tally {
    std::int32_t successesNeeded = 0;
    std::int32_t failuresAllowed = 0;
    std::int32_t unfinished = 0;
};

Status verdict(const Tally& tally) {
    if (tally.successesNeeded <= 0) {
        return Status::Success;
    }
    return tally.failuresAllowed <= 0 || tally.unfinished < tally.successesNeeded ? Status::Failure : Status::Running;
}

/// The first tick starts every child, so on later ticks one that is not running has finished.
template <bool FirstTick>
Status tickChildren(Step step) {
    auto& tally = step.state<Tally>();
    for (std::uint32_t child = 0; child < step.childCount(); ++child) {
        const Status status = FirstTick || step.isRunning(child) ? step.tickChild(child) : Status::Running;
        if (status == Status::Running) {
            continue;
        }
        --tally.unfinished;
        std::int32_t& counter = status == Status::Success ? tally.successesNeeded : tally.failuresAllowed;
        counter -= counter > 0 ? 1 : 0;
        if (const Status result = verdict(tally); result != Status::Running) {
            step.haltChildren();
            return result;
        }
    }
    return Status::Running;
}

Status start(Step step) {
    const auto children = static_cast<std::int32_t>(step.childCount());
    const auto successes = step.paramOr(0, children);
    const auto failures = successes ? step.paramOr(1, std::numeric_limits<std::int32_t>::max()) : std::nullopt;
    if (!successes || !failures) {
        return Status::Failure;
    }
    step.state<Tally>() = {*successes, *failures, children};
    return tickChildren<true>(step);
}

} // namespace

void addParallel(Builtins& all) {
    all.push_back(
        {{"Parallel",
          NodeKind::Composite,
          "Ticks every unfinished child, in order. Ends as soon as enough have succeeded or failed, or "
          "success is out of reach, and halts the rest.",
          {{.name = "successes",
            .type = TypeKind::Int,
            .description = "Succeed once this many children have.",
            .min = 1,
            .whenAbsent = "all"},
           {.name = "failures",
            .type = TypeKind::Int,
            .description = "Fail once this many children have.",
            .min = 1,
            .whenAbsent = "no limit"}}},
         {.behavior = {.start = asHook<start>, .resume = asHook<tickChildren<false>>, .stateSize = sizeof(Tally)}}});
}

} // namespace copse::detail
