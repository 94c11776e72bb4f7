#include <copse/runtime/builtin.h>

namespace copse::detail {
namespace {

Status waitUntil(Step step) {
    const std::optional<bool> when = step.param<bool>(0);
    if (!when) {
        return Status::Failure;
    }
    return *when ? Status::Success : Status::Running;
}

Status set(Step step) {
    const Op& op = step.op();
    const Slot& slot = op.slots[op.operands[0].key];
    Cell scratch; // NOLINT(*-member-init): written before it is read
    const void* value = step.read(op.operands[1], scratch);
    if (value != nullptr && (slot.isTrigger || value != step.frame().memory.address(slot))) { // memcpy cannot overlap.
        step.write(slot, value);
    }
    return statusOf(value != nullptr);
}

Status log(Step step) {
    const std::optional<Name> message = step.param<Name>(0);
    if (message) {
        step.frame().report(Report::Kind::Log, step.op().node, message->text());
    }
    return statusOf(message.has_value());
}

template <Status (*Tick)(Step)>
Plan stateless() {
    return {.behavior = {.start = kStarter<Tick>, .resume = asHook<Tick>}};
}

} // namespace

void addLeaves(Builtins& all) {
    all.push_back({{"Check",
                    NodeKind::Condition,
                    "Succeeds if a condition is true, and fails if not.",
                    {whenParam("The condition to check.")}},
                   stateless<checkWhen>()});
    all.push_back({{"WaitUntil",
                    NodeKind::Action,
                    "Runs until a condition is true, then succeeds.",
                    {whenParam("The condition to wait for.")}},
                   stateless<waitUntil>()});
    all.push_back(
        {{"Set",
          NodeKind::Action,
          "Writes a blackboard key and succeeds.",
          {{.name = "key",
            .type = TypeKind::String,
            .description = "The key to write.",
            .required = true,
            .form = ParamForm::KeyName},
           {.name = "value", .description = "Its new value.", .required = true, .form = ParamForm::KeyValue}}},
         stateless<set>()});
    all.push_back({{"Log",
                    NodeKind::Action,
                    "Sends text to the game's log and succeeds.",
                    {{.name = "message", .type = TypeKind::String, .description = "The text.", .required = true}}},
                   stateless<log>()});
    all.push_back({{"Success", NodeKind::Action, "Always succeeds."}, stateless<constant<Status::Success>>()});
    all.push_back({{"Failure", NodeKind::Action, "Always fails."}, stateless<constant<Status::Failure>>()});
    all.push_back({{"Running", NodeKind::Action, "Runs until it is halted."}, stateless<constant<Status::Running>>()});
}

} // namespace copse::detail
