// Decorators that run their child again. They give up the tick between runs, so no loop can hang a game.

#include <copse/runtime/builtin.h>

namespace copse::detail {
namespace {

struct LoopState {
    std::int32_t runsLeft = 0;
    bool endless = false;
    bool ignoreFailure = false;
};

/// Goes round for as long as its child ends with `Again`, and gives `Again` itself when the count is used up.
template <Status Again>
struct Loop {
    static Status start(Step step) {
        const std::optional<std::int32_t> count = step.paramOr(0, 1);
        const std::optional<bool> ignoreFailure = count && Again == Status::Success ? step.param<bool>(1) : false;
        if (!count || !ignoreFailure) {
            return Status::Failure;
        }
        auto& state = step.state<LoopState>();
        state.runsLeft = *count;
        state.endless = !step.has(0);
        state.ignoreFailure = *ignoreFailure;
        return *count <= 0 ? Again : resume(step);
    }

    static Status resume(Step step) {
        auto& state = step.state<LoopState>();
        const Status status = step.tickChild();
        if (status == Status::Running || (status != Again && !state.ignoreFailure)) {
            return status;
        }
        return state.endless || --state.runsLeft > 0 ? Status::Running : Again;
    }

    static Plan plan() {
        return {.behavior = {.start = kStarter<start>, .resume = asHook<resume>, .stateSize = sizeof(LoopState)}};
    }
};

SavedState savedLoop() {
    using Kind = SavedField::Kind;
    return {{{"runsLeft", Kind::Int, offsetof(LoopState, runsLeft)},
             {"endless", Kind::Bool, offsetof(LoopState, endless)},
             {"ignoreFailure", Kind::Bool, offsetof(LoopState, ignoreFailure)}},
            [](Step step) { return step.state<LoopState>().runsLeft > 0; }};
}

ParamType countParam(std::string description) {
    return {.name = "count",
            .type = TypeKind::Int,
            .description = std::move(description),
            .min = 0,
            .whenAbsent = "for ever"};
}

} // namespace

void addLoops(Builtins& all) {
    all.push_back({{"Repeat",
                    NodeKind::Decorator,
                    "Runs its child again and again, at most once a tick. Succeeds after the last run; fails when "
                    "the child does.",
                    {countParam("How many runs."),
                     {"ignoreFailure", TypeKind::Bool, "Count a failed run like any other.", false}}},
                   Loop<Status::Success>::plan(),
                   nullptr,
                   savedLoop()});
    all.push_back({{"Retry",
                    NodeKind::Decorator,
                    "Runs its child until it succeeds, at most once a tick. Fails after the last attempt.",
                    {countParam("How many attempts in all.")}},
                   Loop<Status::Failure>::plan(),
                   nullptr,
                   savedLoop()});
}

} // namespace copse::detail
