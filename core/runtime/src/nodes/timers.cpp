// Nodes that go by the agent's clock. Each keeps the moment that it waits for.

#include <copse/runtime/builtin.h>

namespace copse::detail {
namespace {

using Moment = std::int64_t;

/// Sets the node's moment to its `seconds` from now.
bool setMoment(Step step) {
    const std::optional<double> seconds = step.param<double>(0);
    if (seconds) {
        step.state<Moment>() = step.clock() + Duration(*seconds).units();
    }
    return seconds.has_value();
}

bool momentHasCome(Step step) {
    return step.clock() >= step.state<Moment>();
}

template <Status (*Resume)(Step)>
Status startTimer(Step step) {
    return setMoment(step) ? Resume(step) : Status::Failure;
}

template <Status (*Resume)(Step)>
Behavior timer() {
    return {.start = kStarter<startTimer<Resume>>, .resume = asHook<Resume>, .stateSize = sizeof(Moment)};
}

Status wait(Step step) {
    return momentHasCome(step) ? Status::Success : Status::Running;
}

Status tickUntilDeadline(Step step) {
    const Status status = step.tickChild();
    if (status == Status::Running && momentHasCome(step)) {
        step.haltChild();
        return Status::Failure;
    }
    return status;
}

struct Cooldown {
    enum class After : std::int32_t { Success, Any }; // NOLINT(performance-enum-size): enum values are 32 bits

    static constexpr std::size_t kStateSize = 2 * sizeof(Moment);

    static After& after(Step step) { return step.state<After>(sizeof(Moment)); }

    static Status start(Step step) {
        const std::optional<After> mode = momentHasCome(step) ? step.param<After>(1) : std::nullopt;
        if (!mode) {
            return Status::Failure;
        }
        after(step) = *mode;
        return resume(step);
    }

    static Status resume(Step step) {
        const Status status = step.tickChild();
        const bool pauses = status == Status::Success || (status == Status::Failure && after(step) == After::Any);
        return pauses && !setMoment(step) ? Status::Failure : status;
    }

    static Status halt(Step step) { return statusOf(after(step) == After::Any && setMoment(step)); }
};

ParamType secondsParam(std::string description) {
    return {
        .name = "seconds", .type = TypeKind::Float, .description = std::move(description), .min = 0, .required = true};
}

} // namespace

void addTimers(Builtins& all) {
    const SavedState savedTimer{{{"until", SavedField::Kind::Moment}}};
    all.push_back({{"Timeout",
                    NodeKind::Decorator,
                    "Ticks its child; if it still runs when the time is up, halts it and fails.",
                    {secondsParam("How long the child may run.")}},
                   {.behavior = timer<tickUntilDeadline>()},
                   nullptr,
                   savedTimer});
    all.push_back({{"Delay",
                    NodeKind::Decorator,
                    "Waits, then runs its child, starting on the tick that the wait ends.",
                    {secondsParam("How long to wait first.")}},
                   {Wiring{}, timer<wait>()},
                   nullptr,
                   savedTimer});
    all.push_back({{"Cooldown",
                    NodeKind::Decorator,
                    "After its child succeeds, fails for a while without ticking it.",
                    {secondsParam("How long the pause lasts. Read when the pause begins."),
                     {"after", Type::enumeration("CooldownAfter", {"success", "any"}),
                      "What starts the pause: success, or any end, a halt included.", 0}}},
                   {.behavior = {.start = kStarter<Cooldown::start>,
                                 .resume = asHook<Cooldown::resume>,
                                 .halt = asHook<Cooldown::halt>,
                                 .stateSize = Cooldown::kStateSize}},
                   nullptr,
                   {.fields = {{.name = "until", .kind = SavedField::Kind::Moment, .lasts = true},
                               {"after", SavedField::Kind::Int, sizeof(Moment)}},
                    .remembers = [](Step step) { return !momentHasCome(step); }}});
    all.push_back({{"Wait",
                    NodeKind::Action,
                    "Runs until the time has passed, then succeeds.",
                    {secondsParam("How long to wait. 0 succeeds at once.")}},
                   {.behavior = timer<wait>()},
                   nullptr,
                   savedTimer});
}

} // namespace copse::detail
