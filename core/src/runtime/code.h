#pragma once

// A compiled tree.
//
// Each leaf is one op, with the op to go to on success and on failure. Sequence, Selector, Invert and the like exist
// only as those jumps, so they cost nothing and an agent resumes straight at its running op. A node that needs to act
// after its child (Parallel, Timeout, Repeat, a game's decorator) is one op too, and runs each child as a Branch with a
// cursor of its own. A reactive composite or a Guard is jumps, plus a Watch on the ops below it.
//
// Ops lie in the order of the tree and every jump goes forwards, which is why a tick always ends. In a plain tick
// each op starts the next itself: see startChain.

#include "expr/expression.h"
#include "runtime/memory.h"

#include <copse/program.h>
#include <copse/registry.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <memory>
#include <vector>

namespace copse::detail {

struct CheckedFiles;

using OpIndex = std::uint32_t;
inline constexpr OpIndex kIdle = 0; ///< The cursor of a branch that is not running. No op has this index.
// Where jumps out of a branch lead, in the order of Status.
inline constexpr OpIndex kBranchFailed = 0xffff'fffd;
inline constexpr OpIndex kBranchSucceeded = 0xffff'fffe;
inline constexpr OpIndex kBranchRunning = 0xffff'ffff;

using WatchIndex = std::uint32_t;
inline constexpr WatchIndex kUnwatched = 0;

class Step;
struct FormerOp;
/// Rewrites a running op's state after a reload, when its children may be other ones.
using Adopt = void (*)(Step step, const FormerOp& former);

/// Indexes what differs between the two ticks. The plain one takes shortcuts past all that only a tracer can notice.
using Lane = std::size_t;
inline constexpr Lane kPlain = 0;
inline constexpr Lane kTraced = 1;

/// What a game's node is owed whenever it starts.
enum class Preparation : std::uint8_t {
    None,
    ClearState,
    CallStartHook, ///< After clearing its state. Its `data` is its definition.
};

/// What a plain tick needs to start it lies in the first cache line.
struct alignas(64) Op : Link {
    enum class Role : std::uint8_t {
        Node, ///< Does all the work of its node.
        Gate, ///< Stands in front of the children of a node that is otherwise jumps.
        // Markers, which only a traced tick visits, tell when such a node starts and ends.
        Started,
        Succeeded,
        Failed,
    };

    [[nodiscard]] bool isMarker() const { return role > Role::Gate; }

    Role role = Role::Node;
    bool isGameAction = false;
    Preparation preparation = Preparation::None;
    const Slot* slots = nullptr; ///< The keys of this use of the op's file.
    Hook::Function resume = nullptr;

    std::array<OpIndex, 3> jumps{kIdle, kIdle, kBranchRunning}; ///< By Status: `next`, as indices.
    std::array<OpIndex, 2> tracedJumps{};
    WatchIndex watch = kUnwatched; ///< The innermost one within the op's branch.
    NodeIndex node = kNoNode;
    std::uint32_t stateSize = 0;
    std::uint32_t firstBranch = 0;
    std::uint32_t branchCount = 0;
    const void* data = nullptr;
    Hook::Function halt = nullptr;
    Adopt adopt = nullptr;
};

/// The ops of the root, or of one child of a node that runs its children itself.
struct Branch {
    std::array<OpIndex, 2> entry{}; ///< By Lane.
    OpIndex end = 0;                ///< Past its last op.
    std::uint32_t cursor = 0;       ///< Offset of the index of the running op.
    NodeIndex root = kNoNode;
    const Operand* weight = nullptr;
};

/// What must be ticked again before a running op below a reactive composite or a Guard may go on.
struct Watch {
    enum class HaltFirst : std::uint8_t { No, Yes, AsStored };

    OpIndex entry = 0;      ///< The first earlier sibling, or the Guard's check.
    OpIndex childBegin = 0; ///< Arriving between these two means that the running child keeps its turn.
    OpIndex childEnd = 0;
    WatchIndex outer = kUnwatched;
    NodeIndex node = kNoNode;
    std::uint32_t state = 0;
    HaltFirst haltFirst = HaltFirst::No;
};

/// A Subtree's argument that is not an alias.
struct ArgumentCopy {
    const Operand* value = nullptr;
    Slot target;
};

/// The keys of one use of a file, in the order that it declares them.
struct FileUse {
    const std::vector<KeyInfo>* declared = nullptr;
    const Slot* slots = nullptr;
};

struct Code {
    /// Keys lie in the order of their offsets.
    [[nodiscard]] KeyIndex keyAt(const Slot& slot) const {
        return static_cast<KeyIndex>(std::ranges::lower_bound(keySlots, slot.offset, {}, &Slot::offset) -
                                     keySlots.begin());
    }

    [[nodiscard]] std::string pathOf(NodeIndex node) const {
        const NodeInfo& info = nodes.at(node);
        return info.caller == kNoNode ? info.source->id : pathOf(info.caller) + '/' + info.source->id;
    }

    std::vector<Op> ops;
    std::array<std::vector<Watch>, 2> watches; ///< By Lane.
    std::vector<Branch> branches;
    Branch root;
    std::vector<std::uint32_t> triggers;
    std::vector<std::byte> freshAgent;

    std::vector<NodeInfo> nodes;
    std::vector<std::array<OpIndex, 2>> exits; ///< By node and Status: the op through which that result leaves it.
    std::map<NodeIndex, FileUse> uses;         ///< By caller.
    std::vector<SourceFile> files;
    std::optional<std::string> exportPath; ///< Of the file that all the trees stand in, if they came from an export.
    std::vector<KeyInfo> keys;
    std::vector<Slot> keySlots;
    std::map<std::string, KeyIndex, std::less<>> keyByName; ///< All but those that are private to a subtree.
    std::vector<KeyIndex> groupKeys;
    RegistryBase::ReportHandler reportHandler;

    // Storage that ops and nodes point into.
    std::deque<std::vector<Slot>> slotTables;
    std::deque<std::vector<ArgumentCopy>> argumentLists;
    std::shared_ptr<const CheckedFiles> checkedFiles;
};

} // namespace copse::detail
