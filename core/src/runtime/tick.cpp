// The interpreter. code.h describes what it runs.

#include "runtime/frame.h"

#include <algorithm>
#include <utility>

namespace copse::detail {
namespace {

using Event = TraceEvent::Kind;
using Role = OpDetail::Role;

/// Tells the tracer about `node` and its ancestors, short of `end`.
void traceUpwards(const Frame& frame, Event kind, NodeIndex node, NodeIndex end, NodeIndex haltedBy = kNoNode) {
    for (; node != end; node = frame.code->nodes[node].parent) {
        frame.tracer->onEvent({kind, node, haltedBy});
    }
}

/// Halts a running op, and so the nodes above it that are only jumps, short of `end`.
void haltOp(Frame& frame, OpIndex index, NodeIndex end, NodeIndex haltedBy) {
    const Op& op = frame.code->ops[index];
    const OpDetail& detail = frame.code->details[index];
    for (std::uint32_t child = 0; child < detail.branchCount; ++child) {
        haltBranch(frame, frame.code->branches[detail.firstBranch + child], haltedBy);
    }
    if (detail.halt != nullptr) {
        detail.halt(op.closure, frame.context, Call(frame, op));
    }
    if (frame.tracer != nullptr) {
        traceUpwards(frame, Event::Halt, op.node, end, haltedBy);
    }
}

const ForcedResult* findForced(const Frame& frame, NodeIndex node) {
    const auto found = std::ranges::find(frame.tracer->forced, node, &ForcedResult::node);
    return found != frame.tracer->forced.end() ? &*found : nullptr;
}

/// Starts and ends a node with its forced result, and gives the op to start next.
OpIndex force(const Frame& frame, const ForcedResult& forced) {
    const auto status = static_cast<std::size_t>(forced.succeeds ? Status::Success : Status::Failure);
    frame.tracer->onEvent({Event::Start, forced.node});
    if (frame.tracesDetails()) {
        frame.tracer->onDetail({TraceDetail::Kind::Forced, forced.node});
    }
    frame.tracer->onEvent({static_cast<Event>(status), forced.node});
    return frame.code->details[frame.code->exits[forced.node][status]].tracedNext[status];
}

/// Gives kIdle unless the op starts a node whose result is forced.
OpIndex startForced(const Frame& frame, OpIndex index) {
    const Role role = frame.code->details[index].role;
    const bool startsNode = role == Role::Node || role == Role::Started;
    const ForcedResult* forced = startsNode ? findForced(frame, frame.code->ops[index].node) : nullptr;
    return forced != nullptr ? force(frame, *forced) : kIdle;
}

// What follows is both the plain and the traced tick. They run the same ops on the same state; the traced one also
// visits the markers. Each function gives the op to start next, or one of the three ends of a branch.

template <bool Traced>
[[gnu::always_inline]] inline OpIndex run(Frame& frame, const Op* ops, OpIndex index, bool starting) {
    const Op& op = ops[index];
    const OpDetail* detail = Traced ? &frame.code->details[index] : nullptr;
    if (Traced && detail->role > Role::Gate) { // A marker.
        const auto result = static_cast<std::size_t>(detail->role == Role::Failed ? Status::Failure : Status::Success);
        frame.tracer->onEvent({detail->role == Role::Started ? Event::Start : static_cast<Event>(result), op.node});
        return detail->tracedNext[result];
    }
    if (Traced && starting && detail->role == Role::Node) {
        frame.tracer->onEvent({Event::Start, op.node});
    }
    Status status = Status::Failure;
    try {
        status = (starting ? op.start : op.resume)(op.closure, frame.context, Call(frame, op));
    } catch (...) {
        frame.reportException(op.node);
    }
    if (Traced && (status == Status::Running || detail->role == Role::Node)) {
        frame.tracer->onEvent({static_cast<Event>(status), op.node});
    }
    if (status == Status::Running) {
        frame.lastRunning = index;
        return kBranchRunning;
    }
    return (Traced ? detail->tracedNext : op.next)[static_cast<std::size_t>(status)];
}

/// Starts one op after another, until one keeps running or the jumps lead to `end` or beyond.
template <bool Traced>
[[gnu::always_inline]] inline OpIndex walk(Frame& frame, const Op* ops, OpIndex index, OpIndex end) {
    while (index < end) {
        if (Traced && !frame.tracer->forced.empty()) [[unlikely]] {
            if (const OpIndex next = startForced(frame, index); next != kIdle) {
                index = next;
                continue;
            }
        }
        if (frame.displaced != kIdle && ops[index].isGameAction) [[unlikely]] {
            haltOp(frame, std::exchange(frame.displaced, kIdle), frame.displacedBy, frame.displacedBy);
        }
        index = run<Traced>(frame, ops, index, true);
    }
    return index;
}

/// Ticks what the watches over `running` guard it with, outermost first. Gives kIdle if it may go on.
/// Otherwise it has been halted, and the result is where the tick went instead.
template <bool Traced>
OpIndex recheck(Frame& frame, const Op* ops, WatchIndex index, OpIndex running) {
    const Watch& watch = frame.code->watches[index];
    if (watch.outer != kUnwatched) {
        if (const OpIndex diverted = recheck<Traced>(frame, ops, watch.outer, running); diverted != kIdle) {
            return diverted;
        }
    }
    const bool haltFirst = watch.haltFirst == Watch::HaltFirst::AsStored ? frame.memory.at<bool>(watch.state)
                                                                         : watch.haltFirst == Watch::HaltFirst::Yes;
    frame.displaced = haltFirst ? running : kIdle;
    frame.displacedBy = watch.node;
    const OpIndex next = walk<Traced>(frame, ops, watch.entry[Traced], watch.childBegin);
    if (haltFirst && std::exchange(frame.displaced, kIdle) == kIdle) {
        return next;
    }
    if (next < watch.childEnd) {
        return kIdle;
    }
    haltOp(frame, running, watch.node, watch.node);
    return next;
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
    WatchIndex watch = ops[running].watch; // Only those above the forced node still count.
    while (watch != kUnwatched && frame.code->watches[watch].node >= outermost->node) {
        watch = frame.code->watches[watch].outer;
    }
    if (const OpIndex diverted = watch != kUnwatched ? recheck<true>(frame, ops, watch, running) : kIdle;
        diverted != kIdle) {
        return diverted;
    }
    haltOp(frame, running, nodes[outermost->node].parent, outermost->node);
    return force(frame, *outermost);
}

template <bool Traced>
[[gnu::noinline]] Status tick(Frame& frame, const Branch& branch) {
    const Op* ops = frame.code->ops.data();
    auto& cursor = frame.memory.at<OpIndex>(branch.cursor);
    OpIndex next = branch.entry[Traced];
    if (const OpIndex running = cursor; running != kIdle) {
        const WatchIndex watch = ops[running].watch;
        next = Traced && !frame.tracer->forced.empty() ? resumeForced(frame, ops, branch, running) : kIdle;
        next = next == kIdle && watch != kUnwatched ? recheck<Traced>(frame, ops, watch, running) : next;
        next = next != kIdle ? next : run<Traced>(frame, ops, running, false);
    }
    next = walk<Traced>(frame, ops, next, kBranchRunning);
    if (next != kBranchRunning) {
        cursor = kIdle;
        return next == kBranchSucceeded ? Status::Success : Status::Failure;
    }
    cursor = frame.lastRunning;
    if constexpr (Traced) {
        const std::vector<NodeInfo>& nodes = frame.code->nodes;
        traceUpwards(frame, Event::Running, nodes[ops[cursor].node].parent, nodes[branch.root].parent);
    }
    return Status::Running;
}

} // namespace

Status tickBranch(Frame& frame, const Branch& branch) {
    return frame.tracer == nullptr ? tick<false>(frame, branch) : tick<true>(frame, branch);
}

void haltBranch(Frame& frame, const Branch& branch, NodeIndex haltedBy) {
    if (const OpIndex running = std::exchange(frame.memory.at<OpIndex>(branch.cursor), kIdle); running != kIdle) {
        haltOp(frame, running, frame.code->nodes[branch.root].parent, haltedBy);
    }
}

} // namespace copse::detail
