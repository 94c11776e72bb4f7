#pragma once

// A compiled tree.
//
// Each leaf is one op, with the op to go to on success and on failure. Sequence, Selector, Invert and the like exist
// only as those jumps, so they cost nothing and an agent resumes straight at its running op. A node that needs to act
// after its child (Parallel, Timeout, Repeat, a game's decorator) is one op too, and runs each child as a Branch with a
// cursor of its own. A reactive composite or a Guard is jumps, plus a ReactiveCheck on the ops below it.
//
// Ops lie in the order of the tree and every jump goes forwards, which is why a tick always ends. In a plain tick
// each op starts the next itself: see startChain.

#include <copse/base/name_map.h>
#include <copse/detail/refused_writes.h>
#include <copse/runtime/expression.h>
#include <copse/runtime/memory.h>

#include <copse/program.h>
#include <copse/registry.h>

#include <algorithm>
#include <array>
#include <list>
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

using CheckIndex = std::uint32_t;
inline constexpr CheckIndex kUnchecked = 0;

class Step;
struct FormerOp;
/// Rewrites the state of an op that runs or remembers after a reload, when its children may be other ones.
using Adopt = void (*)(Step step, const FormerOp& former);

/// Indexes what differs between the two ticks. The plain one takes shortcuts past all that only a tracer can notice.
using Lane = std::size_t;
inline constexpr Lane kPlain = 0;
inline constexpr Lane kTraced = 1;

/// What a plain tick needs to start it lies in the first cache line.
struct alignas(64) Op : OpHead {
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
    bool isGameNode = false;
    bool isGameAction = false;

    const Slot* keySlots = nullptr; ///< The keys of this use of the op's file.
    Hook::Function resume = nullptr;

    std::array<OpIndex, 3> jumps{kIdle, kIdle, kBranchRunning}; ///< By Status: `next`, as indices.
    std::array<OpIndex, 2> tracedJumps{};
    CheckIndex check = kUnchecked; ///< The innermost one within the op's branch.
    NodeIndex node = kNoNode;
    std::uint32_t stateSize = 0;
    std::uint32_t firstBranch = 0;
    std::uint32_t branchCount = 0;

    Hook::Function halt = nullptr;

    // Those in its branches, as positions in Code::uninterruptibles.
    std::uint32_t firstUninterruptible = 0;
    std::uint32_t uninterruptibleCount = 0;
};

/// The ops of the root, or of one child of a node that runs its children itself.
struct Branch {
    std::array<OpIndex, 2> entry{}; ///< By Lane.
    OpIndex end = 0;                ///< Past its last op.
    std::uint32_t cursor = 0;       ///< Offset of the index of the running op.
    NodeIndex root = kNoNode;
    const Operand* weight = nullptr;
    const Operand* caseValue = nullptr; ///< Under a Switch.
};

/// What must be ticked again before a running op below a reactive composite or a Guard may go on.
struct ReactiveCheck {
    enum class HaltFirst : std::uint8_t { No, Yes, AsStored };

    OpIndex entry = 0;      ///< The first earlier sibling, or the Guard's check.
    OpIndex childBegin = 0; ///< Arriving between these two means that the running child keeps its turn.
    OpIndex childEnd = 0;
    CheckIndex outer = kUnchecked;
    NodeIndex node = kNoNode;
    std::uint32_t state = 0;
    HaltFirst haltFirst = HaltFirst::No;
    /// It has nothing of its own to tick, but skips the outer checks while an Uninterruptible runs in the op's
    /// branches.
    bool onlySkips = false;
};

struct OpRange {
    OpIndex begin = 0;
    OpIndex end = 0;

    [[nodiscard]] bool contains(OpIndex op) const { return op >= begin && op < end; }
};

/// Where a node's ops lie, and the cursor that is among them while the node runs.
struct NodeOps {
    OpRange range;
    std::uint32_t cursor = 0;
};

/// A child that `haltFirst` can apply to: it has a game action, and can be tried while a sibling runs.
/// See vain_tries.h.
struct Interrupter {
    static constexpr std::uint32_t kNone = 0xffff'ffff;

    NodeIndex node = kNoNode;
    NodeOps own;
    NodeOps parent;
    std::uint32_t outer = kNone; ///< The nearest one above it.
};

/// An OnEvent.
struct Listener {
    NodeIndex node = kNoNode;
    KeyPosition key = 0;
    std::uint32_t state = 0; ///< Offset of the number of the event that it is to take next.
};

/// A condition that only asks whether a key is in a range, both ends included.
struct Comparison {
    std::uint32_t offset = 0; ///< Of the key, in this use of its file.
    bool isNegated = false;
    double low = 0;
    double high = 0;
};

/// A Subtree's argument that is not an alias.
struct ArgumentCopy {
    const Operand* value = nullptr;
    Slot target;
};

/// The keys of one use of a file, in the order that it declares them.
struct FileUse {
    const std::vector<KeyInfo>* declared = nullptr;
    const Slot* keySlots = nullptr;
};

/// What the runtime needs to know of a node as its file wrote it.
struct NodeSource {
    std::string id; ///< A copy, so that matching two versions of a large tree need not visit their documents.
    std::string_view name;
    Place place;
    std::uint64_t valuesHash = 0; ///< Of its parameters and arguments.
};

struct Code {
    template <class Text>
    void appendPath(Text& out, NodeIndex node) const {
        if (const NodeIndex caller = nodes[node].caller; caller != kNoNode) {
            appendPath(out, caller);
            out += '/';
        }
        out += sources[node].id;
    }

    [[nodiscard]] std::string pathOf(NodeIndex node) const {
        std::string path;
        appendPath(path, node);
        return path;
    }

    [[nodiscard]] std::string keyPath(KeyPosition key) const;
    [[nodiscard]] std::optional<KeyPosition> findKey(std::string_view path) const;

    std::uint64_t serial = 0; ///< No other program has had it.

    std::vector<Op> ops;
    std::vector<Adopt> adopters;                      ///< By op. Apart, so that an op fits two cache lines.
    std::vector<OpIndex> rememberers;                 ///< The ops whose state lasts while they do not run, in order.
    std::array<std::vector<ReactiveCheck>, 2> checks; ///< By Lane.
    std::vector<Branch> branches;
    Branch root;
    std::vector<Interrupter> interrupters;
    std::vector<std::uint32_t> interrupterOf; ///< By node: the nearest one at or above it.
    std::uint32_t vainTries = 0;              ///< Offset of a bit for each interrupter.
    std::vector<NodeOps> uninterruptibles;
    bool hasSignals = false; ///< Whether it has any triggers, events or membership.
    std::vector<Slot> events;
    std::vector<Listener> listeners; ///< In the order of their nodes.
    std::uint32_t membership = 0;    ///< Offset of the agent's Membership, if the tree needs one.
    std::vector<Slot> triggers;
    std::uint32_t lastHeard = 0; ///< Offset of the agent's TriggerSerial, if the tree has a group trigger.
    std::vector<std::byte> freshAgent;

    std::vector<NodeInfo> nodes;
    std::vector<NodeSource> sources;           ///< By node.
    std::vector<std::array<OpIndex, 2>> exits; ///< By node and Status: the op through which that result leaves it.
    std::map<NodeIndex, FileUse> uses;         ///< By caller.
    std::vector<SourceFile> files;
    std::optional<std::string> exportPath; ///< Of the file that all the trees stand in, if they came from an export.
    std::vector<KeyInfo> keys;
    std::vector<Slot> keySlots;
    NameMap<KeyPosition> keyByName; ///< All but those that are private to a subtree. Earlier names too.
    std::vector<KeyPosition> groupKeys;
    const RegistryBase* registry = nullptr; ///< Its own copy.
    mutable RefusedWrites refusedWrites;

    // Storage that ops and nodes point into.
    std::list<std::vector<Slot>> slotTables;
    std::list<std::vector<ArgumentCopy>> argumentLists;
    std::list<Comparison> comparisons;
    std::shared_ptr<const CheckedFiles> checkedFiles;
};

} // namespace copse::detail
