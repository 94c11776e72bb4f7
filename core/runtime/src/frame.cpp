#include <copse/runtime/frame.h>

#include <copse/base/errors.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/report_line.h>
#include <copse/runtime/vain_tries.h>

namespace copse::detail {

void Frame::report(Report::Kind kind, NodeIndex node, std::string_view message) const noexcept {
    const NodeInfo& info = code->nodes[node];
    const NodeSource& source = code->sources[node];
    // An export with no path came over the editor's link, and places in it mean nothing to anyone.
    const bool cameOverLink = code->exportPath && code->exportPath->empty();
    const std::string& file = code->exportPath && !cameOverLink ? *code->exportPath : *info.file;
    const Report report{kind, node, file, cameOverLink ? Place() : source.place, source.id, message};
    if (tracesDetails()) {
        const auto detail = kind == Report::Kind::Error ? TraceDetail::Kind::Error : TraceDetail::Kind::Log;
        tracer->onDetail({.kind = detail, .node = node, .message = message});
    }
    const auto deliver = [&] {
        if (const RegistryBase::ReportHandler& handler = code->registry->reportHandler()) {
            handler(context, report);
        } else {
            logLine(ReportLine(report).text());
        }
    };
    // Unwinding from here would leave the agent half ticked.
    tryTo(deliver, [] { logLine("copse: the report handler threw an exception"); });
}

void Frame::reportException(NodeIndex node) const noexcept {
    report(Report::Kind::Error, node, exceptionText());
}

void Frame::traceKey(TraceDetail::Kind kind, const Op& op, const Slot& slot, const void* value) const {
    const KeyPosition key = code->keyAt(slot);
    tracer->onDetail({kind, op.node, key, valueAt(static_cast<const std::byte*>(value), code->keys[key].type)});
}

/// Every key that it names, even one that `&&` would skip: that keeps tracing out of the evaluator.
void Frame::traceReads(const Op& op, const Operand& operand) const {
    for (const std::uint32_t key :
         operand.expression ? std::span(operand.expression->keys) : std::span(&operand.key, 1)) {
        traceKey(TraceDetail::Kind::Read, op, op.slots[key], memory.address(op.slots[key]));
    }
}

bool attachGroup(Frame& frame, Group& group) {
    if (frame.code->groupKeys.empty()) {
        return true;
    }
    frame.memory.groupOffsets = GroupAccess::offsets(group, *frame.code);
    if (frame.memory.groupOffsets == nullptr) {
        frame.report(Report::Kind::Error, 0, "the agent's group has not added this tree; call Group::add first");
        return false;
    }
    frame.memory.group = &GroupAccess::bytes(group);
    return true;
}

std::optional<double> Step::weight(std::uint32_t child) const {
    const std::optional<double> weight = read<double>(*branch(child).weight);
    if (weight && frame_->tracesDetails()) [[unlikely]] {
        frame_->tracer->onDetail({.kind = TraceDetail::Kind::Weight, .node = branch(child).root, .value = *weight});
    }
    return weight;
}

Status Step::tryChildBefore(std::uint32_t child, std::uint32_t running) const {
    const std::uint32_t cursor = branch(running).cursor;
    frame_->displaced = frame_->memory.at<OpIndex>(cursor);
    frame_->displacedBy = op_->node;
    const Status status = tickChild(child);
    if (frame_->displaced == kIdle) {
        frame_->memory.at<OpIndex>(cursor) = kIdle;
        forgetTriesOfEnded(*frame_->code, frame_->memory, cursor);
    }
    frame_->displaced = kIdle;
    return status;
}

void Step::haltChildren() const {
    for (std::uint32_t child = 0; child < childCount(); ++child) {
        haltChild(child);
    }
}

} // namespace copse::detail
