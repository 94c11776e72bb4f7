#pragma once

#include <copse/runtime/frame.h>

#include <copse/node_type.h>

#include <optional>
#include <string_view>
#include <vector>

namespace copse::detail {

/// How a node that is only jumps connects its children.
struct Wiring {
    /// Where a child's result leads. After the last child, Next ends the node with that same result.
    enum class Route : std::uint8_t { Next, Succeed, Fail };
    enum class Recheck : std::uint8_t { Nothing, Gate, EarlierChildren };

    Route onSuccess = Route::Next;
    Route onFailure = Route::Fail;
    Recheck recheck = Recheck::Nothing; ///< What is ticked again while a child is running.
    bool firstChildChooses = false;     ///< IfElse: its result picks one of the others, which gives the node's result.
};

/// With wiring, the node is jumps, and its behavior (if it has one) is a gate that must succeed before the first child.
/// Without, its behavior does everything.
struct Plan {
    std::optional<Wiring> wiring{};
    Behavior behavior{};
};

/// One value in a built-in's state, as a save names it.
struct SavedField {
    enum class Kind : std::uint8_t { Bool, Int, Float, Moment, Result };

    std::string_view name;
    Kind kind = Kind::Int;
    std::size_t offset = 0;
    bool isPerChild = false; ///< A word for each child.
    bool lasts = false;      ///< It counts while the node is not running, too.
};

struct SavedState {
    std::vector<SavedField> fields{};
    /// For a running node: whether a run could have left it, and its children, like this.
    bool (*isSound)(Step) = nullptr;
    /// For a node with fields that last: whether it would act otherwise than a fresh one.
    bool (*remembers)(Step) = nullptr;
};

struct Builtin {
    NodeType type;
    Plan plan;
    /// For a node whose first parameter can call for another plan.
    std::optional<Plan> (*planFor)(const Operand& first) = nullptr;
    SavedState saved{};
};

using Builtins = std::vector<Builtin>;

const Builtins& builtins();
const Builtin* findBuiltin(std::string_view name);

// Each runs once, and cold code is built for size.
[[gnu::cold]] void addSequences(Builtins& all);
[[gnu::cold]] void addParallel(Builtins& all);
[[gnu::cold]] void addChoices(Builtins& all);
[[gnu::cold]] void addGates(Builtins& all);
[[gnu::cold]] void addLoops(Builtins& all);
[[gnu::cold]] void addTimers(Builtins& all);
[[gnu::cold]] void addLeaves(Builtins& all);
[[gnu::cold]] void addSubtree(Builtins& all);

/// The required `when` of Guard, Check and WaitUntil.
ParamType whenParam(std::string description);
/// Success if that parameter is true.
Status checkWhen(Step step);

/// Whether this child is running, and no other.
bool runsOnly(Step step, std::uint32_t child);

inline Status statusOf(bool succeeded) {
    return succeeded ? Status::Success : Status::Failure;
}

template <Status Result>
Status constant(Step /*step*/) {
    return Result;
}

} // namespace copse::detail
