// The interpreter. code.h describes what it runs.

#include <copse/base/errors.h>
#include <copse/runtime/frame.h>
#include <copse/runtime/membership.h>
#include <copse/runtime/tick_log.h>
#include <copse/runtime/triggers.h>
#include <copse/runtime/vain_tries.h>

#include <algorithm>
#include <copse/runtime/game_node.h>

namespace copse {
namespace detail {
namespace {

using Event = TraceEvent::Kind;
using Role = Op::Role;

/// In ops. Where g++ does not make the jumps, each takes a small stack frame.
constexpr OpIndex kLongestChain = 32;

/// A tick that is only recorded. It has the plain tick's jumps, but takes ops singly to see their results.
constexpr Lane kLogged = 2;

constexpr Lane jumpsOf(Lane lane) {
    return lane == kLogged ? kPlain : lane;
}

constexpr std::size_t indexOf(Status status) {
    return static_cast<std::size_t>(status);
}

[[gnu::always_inline]] inline void trace(Tracer& tracer, Event kind, NodeIndex node, NodeIndex haltedBy = kNoNode) {
    if (tracer.tallies != nullptr) {
        ++tracer.tallies[node].events[static_cast<std::size_t>(kind)];
    }
    if (tracer.filter == nullptr || (tracer.filter[node] & maskOf(kind)) != 0) {
        tracer.onEvent({kind, node, haltedBy});
    }
}

/// Tells the tracer about `node` and its ancestors, short of `end`.
template <Event Kind>
void traceUpwards(const Frame& frame, NodeIndex node, NodeIndex end, NodeIndex haltedBy = kNoNode) {
    for (; node != end; node = frame.code->nodes[node].parent) {
        trace(*frame.tracer, Kind, node, haltedBy);
    }
}

/// Halts a running op, and so the nodes above it that are only jumps, short of `end`.
void haltOp(Frame& frame, OpIndex index, NodeIndex end, NodeIndex haltedBy) {
    const Op& op = frame.code->ops[index];
    for (std::uint32_t child = 0; child < op.branchCount; ++child) {
        haltBranch(frame, frame.code->branches[op.firstBranch + child], haltedBy);
    }
    if (op.halt != nullptr) {
        op.halt(op.closure, frame.context, Call(frame, op));
    }
    if (frame.tracer != nullptr) {
        traceUpwards<Event::Halt>(frame, op.node, end, haltedBy);
    }
}

/// Under `haltFirst`, halts what this op displaces, if it is a game action.
[[gnu::always_inline]] inline void haltDisplaced(Frame& frame, const Op& starting) {
    const bool isTry = starting.isGameAction && !frame.isCleaningUp;
    const Interrupter* child = isTry ? noteTry(*frame.code, frame.memory, starting) : nullptr;
    if (child == nullptr || frame.displaced == kIdle) {
        return;
    }
    const OpIndex displaced = frame.displaced;
    frame.displaced = kIdle;
    haltOp(frame, displaced, frame.displacedBy, frame.displacedBy);
    // For the rest of the tick, the halted child must not seem to be running.
    frame.memory.at<OpIndex>(child->own.cursor) = static_cast<OpIndex>(&starting - frame.code->ops.data());
    forgetTriesOfEnded(*frame.code, frame.memory, child->own.cursor);
}

const ForcedResult* findForced(const Frame& frame, NodeIndex node) {
    const auto found = std::ranges::find(frame.tracer->forced, node, &ForcedResult::node);
    return found != frame.tracer->forced.end() ? &*found : nullptr;
}

/// Starts and ends a node with its forced result, and gives the op to start next.
OpIndex force(const Frame& frame, const ForcedResult& forced) {
    const std::size_t status = indexOf(forced.succeeds ? Status::Success : Status::Failure);
    trace(*frame.tracer, Event::Start, forced.node);
    if (frame.tracesDetails()) {
        frame.tracer->onDetail({TraceDetail::Kind::Forced, forced.node});
    }
    trace(*frame.tracer, static_cast<Event>(status), forced.node);
    return frame.code->ops[frame.code->exits[forced.node][status]].tracedJumps[status];
}

// What follows is both the plain and the traced tick. They run the same ops on the same state; the traced one takes
// them singly, and also visits the markers. Each function gives the op to start next, or one of the three ends of a
// branch.

/// `run` runs ops, the last of which it leaves as the frame's current one.
template <Lane L, class Run>
[[gnu::always_inline]] inline OpIndex follow(Frame& frame, const Run& run) {
    Status status = Status::Failure;
    tryTo([&] { status = run(); }, [&] { endAfterException(Step(frame, frame.currentOp())); });
    const Op& op = frame.currentOp();
    if (L == kLogged && op.isGameNode) {
        static_cast<TickLog*>(frame.tracer)->noteResult(status);
    } else if (L == kTraced && op.isGameNode && frame.tracer->log != nullptr) {
        frame.tracer->log->noteResult(status);
    }
    if constexpr (L != kTraced) {
        return op.jumps[indexOf(status)];
    }
    if (status == Status::Running || op.role == Role::Node) {
        trace(*frame.tracer, static_cast<Event>(status), op.node);
    }
    return status == Status::Running ? kBranchRunning : op.tracedJumps[indexOf(status)];
}

[[gnu::always_inline]] inline OpIndex startTraced(Frame& frame, Tracer& tracer, const Op& op) {
    if (op.role == Role::Succeeded) {
        trace(tracer, Event::Success, op.node);
        return op.tracedJumps[indexOf(Status::Success)];
    }
    if (op.role == Role::Failed) {
        trace(tracer, Event::Failure, op.node);
        return op.tracedJumps[indexOf(Status::Failure)];
    }
    if (op.role != Role::Gate) {
        if (const ForcedResult* forced = tracer.forced.empty() ? nullptr : findForced(frame, op.node)) [[unlikely]] {
            return force(frame, *forced);
        }
        haltDisplaced(frame, op);
        trace(tracer, Event::Start, op.node);
    }
    return op.role == Role::Started ? op.tracedJumps[indexOf(Status::Success)]
                                    : follow<kTraced>(frame, [&] { return op.start(frame, op); });
}

/// Starts one op after another, until one keeps running or the jumps lead to `end` or beyond.
template <Lane L>
[[gnu::always_inline]] inline OpIndex walk(Frame& frame, const Op* ops, OpIndex index, OpIndex end) {
    while (index < end) {
        const Op& op = ops[index];
        if constexpr (L == kTraced) {
            index = startTraced(frame, *frame.tracer, op);
        } else {
            if constexpr (L == kPlain) {
                frame.stop = &ops[std::min(end, index + kLongestChain)];
            }
            index = follow<L>(frame, [&] { return op.start(frame, op); });
        }
    }
    return index;
}

/// Ticks what a reactive check guards `running` with. Gives kIdle if it may go on. Otherwise it has been halted, and
/// the result is where the tick went instead.
template <Lane L>
[[gnu::always_inline]] inline OpIndex recheck(Frame& frame, const Op* ops, const ReactiveCheck& check,
                                              OpIndex running) {
    const bool haltFirst = check.haltFirst == ReactiveCheck::HaltFirst::AsStored
                               ? frame.memory.at<bool>(check.state)
                               : check.haltFirst == ReactiveCheck::HaltFirst::Yes;
    const OpIndex displaced = haltFirst ? running : kIdle;
    frame.displaced = displaced;
    frame.displacedBy = check.node;
    const OpIndex next = walk<L>(frame, ops, check.entry, check.childBegin);
    const bool wasHaltedByAction = frame.displaced != displaced;
    frame.displaced = kIdle;
    if (wasHaltedByAction) {
        return next;
    }
    if (next < check.childEnd) {
        return kIdle;
    }
    haltOp(frame, running, check.node, check.node);
    return next;
}

/// The same for a check and all around it, outermost first.
template <Lane L>
OpIndex recheckAll(Frame& frame, const Op* ops, CheckIndex index, OpIndex running) {
    const ReactiveCheck& check = frame.code->checks[jumpsOf(L)][index];
    if (check.onlySkips) [[unlikely]] {
        return runsUninterruptible(frame, ops[running]) ? kIdle : recheckAll<L>(frame, ops, check.outer, running);
    }
    const OpIndex diverted = check.outer != kUnchecked ? recheckAll<L>(frame, ops, check.outer, running) : kIdle;
    return diverted != kIdle ? diverted : recheck<L>(frame, ops, check, running);
}

/// Gives kIdle unless a result is forced on the running op, or on a node above it in its branch.
OpIndex resumeForced(Frame& frame, const Op* ops, const Branch& branch, OpIndex running) {
    const std::vector<NodeInfo>& nodes = frame.code->nodes;
    const ForcedResult* outermost = nullptr;
    for (NodeIndex node = ops[running].node; node != nodes[branch.root].parent; node = nodes[node].parent) {
        const ForcedResult* forced = findForced(frame, node);
        outermost = forced != nullptr ? forced : outermost;
    }
    if (outermost == nullptr) {
        return kIdle;
    }
    const std::vector<ReactiveCheck>& checks = frame.code->checks[kTraced];
    CheckIndex check = ops[running].check; // Only those above the forced node still count.
    while (check != kUnchecked && checks[check].node >= outermost->node) {
        check = checks[check].outer;
    }
    if (const OpIndex diverted = check != kUnchecked ? recheckAll<kTraced>(frame, ops, check, running) : kIdle;
        diverted != kIdle) {
        return diverted;
    }
    haltOp(frame, running, nodes[outermost->node].parent, outermost->node);
    return force(frame, *outermost);
}

template <Lane L>
[[gnu::always_inline]] inline OpIndex resume(Frame& frame, const Op* ops, const Branch& branch, OpIndex running) {
    const Op& op = ops[running];
    OpIndex next = L == kTraced && !frame.tracer->forced.empty() ? resumeForced(frame, ops, branch, running) : kIdle;
    if (next == kIdle && op.check != kUnchecked) {
        const ReactiveCheck& check = frame.code->checks[jumpsOf(L)][op.check];
        next = check.outer == kUnchecked ? recheck<L>(frame, ops, check, running)
                                         : recheckAll<L>(frame, ops, op.check, running);
    }
    if (next != kIdle) {
        return next;
    }
    frame.current = &op;
    return follow<L>(frame, [&] { return op.resume(op.closure, frame.context, Call(frame, op)); });
}

template <Lane L>
[[gnu::always_inline]] inline Status tick(Frame& frame, const Op* ops, const Branch& branch, OpIndex& cursor) {
    OpIndex next = cursor != kIdle ? resume<L>(frame, ops, branch, cursor) : branch.entry[jumpsOf(L)];
    next = walk<L>(frame, ops, next, branch.end);
    // By arithmetic, since a processor cannot guess on which tick an action will end.
    cursor = static_cast<OpIndex>(&frame.currentOp() - ops) * static_cast<OpIndex>(next == kBranchRunning);
    if (L == kTraced && next == kBranchRunning) {
        const std::vector<NodeInfo>& nodes = frame.code->nodes;
        traceUpwards<Event::Running>(frame, nodes[ops[cursor].node].parent, nodes[branch.root].parent);
    }
    return static_cast<Status>(next - kBranchFailed);
}

[[gnu::noinline]] Status tickTraced(Frame& frame, const Branch& branch) {

    frame.current = frame.stop = frame.code->ops.data(); // No op will start another, and a forced tree runs none.
    return tick<kTraced>(frame, frame.code->ops.data(), branch, frame.memory.at<OpIndex>(branch.cursor));
}

[[gnu::always_inline]] inline Status tickWithTracer(Frame& frame, const Branch& branch) {
    TickLog* log = frame.tracer->log;
    return log == frame.tracer ? log->tick(frame, branch) : tickTraced(frame, branch);
}

/// `tickRoot` ticks the tree itself.
template <class TickRoot>
[[gnu::always_inline]] inline Status tickAgent(Frame& frame, const Code& code, Memory own, Group* group,
                                               const TickRoot& tickRoot) {
    std::int64_t& clock = own.header().clock;
    clock += std::min(own.dt.units(), kLastClock - clock);
    if (code.hasSignals) {
        openTick(code, frame.memory, group);
    }
    const Status status = tickRoot(own.at<OpIndex>(kRootCursor));
    if (mayHaveTries(code, own)) {
        settleTries(code, frame.memory);
    }
    if (code.hasSignals) {
        closeTick(code, frame.memory, group);
    }
    return status;
}

} // namespace

Status tickLogged(Frame& frame, const Branch& branch) {
    frame.stop = frame.code->ops.data(); // No op will start another.
    return tick<kLogged>(frame, frame.code->ops.data(), branch, frame.memory.at<OpIndex>(branch.cursor));
}

Status tickLogged(const Code& code, std::byte* agent, void* context, Duration dt, TickLog& log) {
    Frame frame(code, agent, context, &log, dt);
    frame.stop = code.ops.data();
    return tickAgent(frame, code, {.agent = agent, .dt = dt}, nullptr,
                     [&](OpIndex& cursor) { return tick<kLogged>(frame, code.ops.data(), code.root, cursor); });
}

void prepare(Chain& chain, const OpHead& op) {
    const Op& whole = static_cast<const Op&>(op);
    haltDisplaced(static_cast<Frame&>(chain), whole);
    if (whole.stateSize == sizeof(std::int32_t) || whole.stateSize == sizeof(double)) {
        constexpr Cell kZero{};
        copyValue(chain.agent + op.state, &kZero, whole.stateSize); // Most have one field, and need no library call.
    } else if (whole.stateSize > 0) {
        std::memset(chain.agent + op.state, 0, whole.stateSize);
    }
}

Status tickBranch(Frame& frame, const Branch& branch) {
    // The parent's chain goes on afterwards.
    const OpHead* parent = frame.current;
    const OpHead* stop = frame.stop;
    const Status status = frame.tracer == nullptr ? tick<kPlain>(frame, frame.code->ops.data(), branch,
                                                                 frame.memory.at<OpIndex>(branch.cursor))
                                                  : tickWithTracer(frame, branch);
    frame.current = parent;
    frame.stop = stop;
    return status;
}

void haltBranch(Frame& frame, const Branch& branch, NodeIndex haltedBy) {
    auto& cursor = frame.memory.at<OpIndex>(branch.cursor);
    if (const OpIndex running = cursor; running != kIdle) {
        cursor = kIdle;
        haltOp(frame, running, frame.code->nodes[branch.root].parent, haltedBy);
        forgetTriesOfEnded(*frame.code, frame.memory, branch.cursor);
    }
}

} // namespace detail

using namespace detail;

Status Program::tickErased(std::byte* agent, void* context, Duration dt, TickOptions options) const {
    const Code& code = *code_;
    Frame frame(code, agent, context, options.tracer, dt);
    if (options.group != nullptr && !attachGroup(frame, *options.group)) {
        return Status::Failure;
    }
    return tickAgent(frame, code, {.agent = agent, .dt = dt}, options.group, [&](OpIndex& cursor) {
        return options.tracer == nullptr ? tick<kPlain>(frame, code.ops.data(), code.root, cursor)
                                         : tickWithTracer(frame, code.root);
    });
}

void Program::haltErased(std::byte* agent, void* context, TickOptions options) const {
    Frame frame(*code_, agent, context, options.tracer);
    // Running actions are owed their halt even if the group cannot be used.
    Group* group = options.group != nullptr && attachGroup(frame, *options.group) ? options.group : nullptr;
    haltBranch(frame, code_->root, kNoNode);
    closeTriggers(*code_, agent, group, TriggerUse::Unseen);
}

} // namespace copse
