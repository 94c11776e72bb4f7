// Decorators that decide whether their child runs, or change its result.

#include <copse/runtime/builtin.h>

namespace copse::detail {
namespace {

using Route = Wiring::Route;

Status admitWithinLimit(Step step) {
    const std::optional<std::int32_t> count = step.param<std::int32_t>(0);
    auto& starts = step.state<std::int32_t>();
    if (!count || starts >= *count) {
        return Status::Failure;
    }
    ++starts;
    return Status::Success;
}

Status roll(Step step) {
    const std::optional<double> probability = step.param<double>(0);
    return statusOf(probability && step.random().unit() < *probability);
}

} // namespace

void addGates(Builtins& all) {
    all.push_back({{"Guard",
                    NodeKind::Decorator,
                    "Runs its child while a condition holds. Checked on every tick: once false, it halts the child "
                    "and fails.",
                    {whenParam("The condition that must stay true.")}},
                   {Wiring{.recheck = Wiring::Recheck::Gate}, {.start = kStarter<checkWhen>}}});
    all.push_back({{"Do", NodeKind::Decorator, "Runs its child, and succeeds however the child ends."},
                   {Wiring{Route::Succeed, Route::Succeed}}});
    all.push_back({{"ForceFailure", NodeKind::Decorator, "Runs its child, and fails however the child ends."},
                   {Wiring{Route::Fail, Route::Fail}}});
    all.push_back({{"Invert", NodeKind::Decorator, "Turns its child's success into failure, and failure into success."},
                   {Wiring{Route::Fail, Route::Succeed}}});
    all.push_back({{"Limit",
                    NodeKind::Decorator,
                    "Lets its child start a number of times in the agent's life, and fails after that.",
                    {{.name = "count",
                      .type = TypeKind::Int,
                      .description = "How often the child may start.",
                      .min = 0,
                      .required = true}}},
                   {Wiring{}, {.start = kStarter<admitWithinLimit>, .stateSize = sizeof(std::int32_t)}},
                   nullptr,
                   {.fields = {{.name = "starts", .lasts = true}},
                    .remembers = [](Step step) { return step.state<std::int32_t>() > 0; }}});
    all.push_back({{"Chance",
                    NodeKind::Decorator,
                    "Rolls once on starting: runs its child, or fails.",
                    {{.name = "probability",
                      .type = TypeKind::Float,
                      .description = "From 0 (never) to 1 (always).",
                      .min = 0,
                      .max = 1,
                      .required = true}}},
                   {Wiring{}, {.start = kStarter<roll>}}});
}

} // namespace copse::detail
