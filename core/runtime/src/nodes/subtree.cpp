#include <copse/runtime/builtin.h>

namespace copse::detail {
namespace {

/// The compiler makes the callee's root this node's child, and its argument list the op's data.
Status copyArguments(Step step) {
    for (const ArgumentCopy& argument : step.data<std::vector<ArgumentCopy>>()) {
        Cell scratch; // NOLINT(*-member-init): written before it is read
        const void* value = step.read(*argument.value, scratch);
        if (value == nullptr) {
            return Status::Failure;
        }
        copyValue(step.frame().memory.address(argument.target), value, argument.target.size);
        step.noteWrite(argument.target, value);
    }
    return Status::Success;
}

} // namespace

void addSubtree(Builtins& all) {
    all.push_back({{"Subtree",
                    NodeKind::Action,
                    "Runs another tree file. Its args fill that tree's param keys. If an argument is just a key, the "
                    "subtree reads and writes the caller's key. Any other is worked out when the subtree starts.",
                    {{.name = "tree",
                      .type = TypeKind::String,
                      .description = "The tree's path, from this file's folder.",
                      .required = true,
                      .form = ParamForm::TreePath}}},
                   {Wiring{}, {.start = kStarter<copyArguments>}}});
}

} // namespace copse::detail
