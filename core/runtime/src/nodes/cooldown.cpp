#include <copse/runtime/builtin.h>
#include <copse/runtime/membership.h>

#include <algorithm>

namespace copse::detail {
namespace {

enum class PauseAfter : std::int32_t { Success, Any }; // NOLINT(performance-enum-size): enum values are 32 bits

struct CooldownState {
    std::int64_t until = 0; ///< Unless it has a key.
    PauseAfter after = PauseAfter::Success;
};

/// The pause of one node.
struct OwnPause {
    static bool isReady(Step step) { return step.clock() >= step.state<CooldownState>().until; }
    static void begin(Step step, Duration pause) { step.state<CooldownState>().until = step.clock() + pause.units(); }
    static void hold(Step /*step*/, bool /*isHeld*/) {}
};

/// The pause in a `cooldown` key.
struct KeyPause {
    static constexpr std::size_t kKey = 2;

    static SharedPause& pause(Step step) { return step.frame().memory.pauseAt(step.slotOf(kKey)); }
    static std::int64_t now(Step step) { return step.frame().memory.clockFor(step.slotOf(kKey)); }

    static bool isReady(Step step) {
        step.frame().traceKey(TraceDetail::Kind::Read, step.op(), step.slotOf(kKey));
        return pause(step).isReady(now(step));
    }

    /// Even a pause of no length keeps the others out for the rest of the frame.
    static void begin(Step step, Duration length) {
        pause(step).until = now(step) + std::max<std::int64_t>(length.units(), 1);
        step.frame().traceKey(TraceDetail::Kind::Wrote, step.op(), step.slotOf(kKey));
    }

    /// The hold is renewed on each tick, so that it lapses if its agent is destroyed without a halt.
    static void hold(Step step, bool isHeld) {
        constexpr Duration kShortestHold(10);
        const std::int64_t length = std::max(kShortestHold.units(), 2 * step.frame().memory.dt.units());
        pause(step).heldUntil = isHeld ? now(step) + length : 0;
    }
};

template <class Pause>
struct Cooldown {
    static bool beginPause(Step step) {
        const std::optional<double> seconds = step.param<double>(0);
        if (seconds) {
            Pause::begin(step, *seconds);
        }
        return seconds.has_value();
    }

    static Status start(Step step) {
        const std::optional<PauseAfter> after = Pause::isReady(step) ? step.param<PauseAfter>(1) : std::nullopt;
        if (!after) {
            return Status::Failure;
        }
        step.state<CooldownState>() = {.after = *after}; // A pause that is over leaves no trace in a save.
        return resume(step);
    }

    static Status resume(Step step) {
        Pause::hold(step, true);
        const Status status = step.tickChild();
        Pause::hold(step, status == Status::Running);
        const bool pausesAfterAny = step.state<CooldownState>().after == PauseAfter::Any;
        const bool pauses = status == Status::Success || (status == Status::Failure && pausesAfterAny);
        return pauses && !beginPause(step) ? Status::Failure : status;
    }

    static Status halt(Step step) {
        Pause::hold(step, false);
        return statusOf(step.state<CooldownState>().after == PauseAfter::Any && beginPause(step));
    }

    static Behavior behavior() {
        return {.start = kStarter<start>,
                .resume = asHook<resume>,
                .halt = asHook<halt>,
                .stateSize = sizeof(CooldownState)};
    }
};

std::optional<Plan> planForCooldown(const Operand* operands, const Type& /*givenType*/) {
    if (operands[KeyPause::kKey].kind == Operand::Kind::Absent) {
        return std::nullopt;
    }
    return Plan{.behavior = Cooldown<KeyPause>::behavior()};
}

} // namespace

void releaseCooldowns(const Code& code, const Memory& memory) {
    for (const Op& op : memory.group != nullptr && code.membership != 0 ? std::span(code.ops) : std::span<const Op>()) {
        if (op.resume == asHook<Cooldown<KeyPause>::resume> &&
            memory.at<OpIndex>(code.branches[op.firstBranch].cursor) != kIdle) {
            memory.pauseAt(op.keySlots[op.operands[KeyPause::kKey].key]).heldUntil = 0;
        }
    }
}

void addCooldown(Builtins& all) {
    BuiltinBuilder node(all, "Cooldown", NodeKind::Decorator,
                        "After its child succeeds, fails for a while without ticking it.");
    node.param("seconds", TypeKind::Float, "How long the pause lasts. Read when the pause begins.")
        .atLeast(0)
        .required();
    node.param("after", TypeKind::Int, "What starts the pause: success, or any end, a halt included.").usually(0);
    node.latest().type = Type::enumeration("CooldownAfter", {"success", "any"});
    node.key("key", TypeKind::Cooldown, "A pause to share. While the child runs, no other Cooldown gets through it.")
        .leftOut("its own")
        .behavior(Cooldown<OwnPause>::behavior())
        .planFor(planForCooldown)
        .saves("until", SavedField::Kind::Moment)
        .lasting()
        .saves("after", SavedField::Kind::Int, offsetof(CooldownState, after))
        .remembers([](Step step) { return !OwnPause::isReady(step); });
}

} // namespace copse::detail
