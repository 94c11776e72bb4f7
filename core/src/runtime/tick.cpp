// The interpreter. code.h describes what it runs.

#include "runtime/frame.h"

#include <utility>

namespace copse::detail {
namespace {

using Event = TraceEvent::Kind;

/// Where a walk stopped: at an op that is running, or on the way to the next one.
struct Stop {
    OpIndex op = kIdle;
    bool running = false;
};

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

/// The plain and the traced tick. They run the same ops on the same state; the traced one also visits the markers.
template <bool Traced>
class Walker {
public:
    explicit Walker(Frame& frame) : frame_(&frame), ops_(frame.code->ops.data()) {}

    [[nodiscard]] Status tick(const Branch& branch) const {
        auto& cursor = frame_->memory.at<OpIndex>(branch.cursor);
        Stop stop = cursor == kIdle ? Stop{branch.entry[Traced]} : resume(cursor);
        if (!stop.running) {
            stop = walk(stop.op, kBranchFailed);
        }
        if (!stop.running) {
            cursor = kIdle;
            return stop.op == kBranchSucceeded ? Status::Success : Status::Failure;
        }
        cursor = stop.op;
        if constexpr (Traced) {
            const std::vector<NodeInfo>& nodes = frame_->code->nodes;
            traceUpwards(*frame_, Event::Running, nodes[ops_[stop.op].node].parent, nodes[branch.root].parent);
        }
        return Status::Running;
    }

private:
    /// Starts one op after another, until one keeps running or the jumps lead to `end` or beyond.
    [[gnu::always_inline]] Stop walk(OpIndex index, OpIndex end) const {
        while (index < end) {
            const Op& op = ops_[index];
            if (frame_->displaced != kIdle && op.isGameAction) [[unlikely]] {
                haltOp(*frame_, std::exchange(frame_->displaced, kIdle), frame_->displacedBy, frame_->displacedBy);
            }
            if constexpr (Traced) {
                const OpDetail::Role role = frame_->code->details[index].role;
                if (role == OpDetail::Role::Node || role == OpDetail::Role::Started) {
                    frame_->tracer->onEvent({Event::Start, op.node});
                }
            }
            const Status status = run(index, op.start);
            if (status == Status::Running) {
                return {index, true};
            }
            index = next(index, status);
        }
        return {index};
    }

    [[gnu::always_inline]] Stop resume(OpIndex running) const {
        const Op& op = ops_[running];
        if (op.watch != kUnwatched) {
            if (const Stop diverted = recheck(op.watch, running); diverted.op != kIdle) {
                return diverted;
            }
        }
        const Status status = run(running, op.resume);
        return status == Status::Running ? Stop{running, true} : Stop{next(running, status)};
    }

    /// Ticks what the watches over `running` guard it with, outermost first. Gives kIdle if it may go on.
    /// Otherwise it has been halted, and the result is where the tick went instead.
    [[nodiscard]] Stop recheck(WatchIndex index, OpIndex running) const {
        const Watch& watch = frame_->code->watches[index];
        if (watch.outer != kUnwatched) {
            if (const Stop diverted = recheck(watch.outer, running); diverted.op != kIdle) {
                return diverted;
            }
        }
        const bool haltFirst = watch.haltFirst == Watch::HaltFirst::AsStored ? frame_->memory.at<bool>(watch.state)
                                                                             : watch.haltFirst == Watch::HaltFirst::Yes;
        if (haltFirst) {
            frame_->displaced = running;
            frame_->displacedBy = watch.node;
        }
        const Stop stop = walk(watch.entry[Traced], watch.childBegin);
        if (haltFirst && std::exchange(frame_->displaced, kIdle) == kIdle) {
            return stop;
        }
        if (!stop.running && stop.op < watch.childEnd) {
            return {};
        }
        haltOp(*frame_, running, watch.node, watch.node);
        return stop;
    }

    [[gnu::always_inline]] Status run(OpIndex index, Hook::Function function) const {
        const Op& op = ops_[index];
        Status status = Status::Failure;
        try {
            status = function(op.closure, frame_->context, Call(*frame_, op));
        } catch (...) {
            frame_->reportException(op.node);
        }
        if constexpr (Traced) {
            const OpDetail::Role role = frame_->code->details[index].role;
            if (status == Status::Running || (role != OpDetail::Role::Gate && role != OpDetail::Role::Started)) {
                frame_->tracer->onEvent({static_cast<Event>(status), op.node});
            }
        }
        return status;
    }

    [[nodiscard]] OpIndex next(OpIndex index, Status status) const {
        const auto& targets = Traced ? frame_->code->details[index].tracedNext : ops_[index].next;
        return targets[static_cast<std::size_t>(status)];
    }

    Frame* frame_;
    const Op* ops_;
};

} // namespace

Status tickBranch(Frame& frame, const Branch& branch) {
    return frame.tracer == nullptr ? Walker<false>(frame).tick(branch) : Walker<true>(frame).tick(branch);
}

void haltBranch(Frame& frame, const Branch& branch, NodeIndex haltedBy) {
    if (const OpIndex running = std::exchange(frame.memory.at<OpIndex>(branch.cursor), kIdle); running != kIdle) {
        haltOp(frame, running, frame.code->nodes[branch.root].parent, haltedBy);
    }
}

} // namespace copse::detail
