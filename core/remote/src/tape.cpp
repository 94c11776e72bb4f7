#include "tape.h"

#include <algorithm>

namespace copse::remote {
namespace {

constexpr std::size_t kMostBytes = std::size_t{128} << 20U;
constexpr std::size_t kMostHistoryBytes = std::size_t{32} << 20U;

std::size_t bytesOf(const Tape::Frame& frame) {
    std::size_t bytes = sizeof(Tape::Frame) + (frame.doing.size() * sizeof(NodeIndex));
    if (frame.state) {
        bytes += (frame.state->values.size() * sizeof(Value)) + (frame.state->running.size() * sizeof(NodeIndex));
    }
    if (const debug::TickTrace* trace = frame.trace.get(); trace != nullptr && trace->tick == frame.tick) {
        bytes += sizeof(*trace) + trace->pattern.nodes.size() + (trace->events.size() * sizeof(TraceEvent)) +
                 (trace->valuesBefore.size() * sizeof(Value));
        for (const debug::Detail& detail : trace->details) {
            bytes += sizeof(detail) + detail.message.size();
        }
    }
    return bytes;
}

} // namespace

Tape::Tape() : frames_(1), history_(kMostHistoryBytes) {
    restart(0);
}

void Tape::restart(debug::Tick tick) {
    frames_.assign(1, {tick});
    shown_ = 0;
    bytes_ = bytesOf(frames_.front());
    lastPresence_ = -1;
    history_.clear();
}

void Tape::add(Frame frame) {
    if (!frame.trace && frame.state && frame.tick == last().tick + 1) {
        frame.trace = last().trace;
    }
    addToHistory(frames_.emplace_back(std::move(frame)));
    while (bytes_ > kMostBytes && frames_.size() > 1) {
        bytes_ -= bytesOf(frames_.front());
        frames_.pop_front();
        shown_ -= shown_ > 0 ? 1 : 0;
        history_.keep(frames_.front().tick, last().tick);
    }
}

void Tape::amend(Frame frame) {
    frame.tick = last().tick;
    frame.trace = frame.trace ? frame.trace : last().trace;
    bytes_ -= bytesOf(last());
    addToHistory(frames_.back() = std::move(frame));
}

void Tape::seek(debug::Tick tick) {
    const auto atOrAfter = std::ranges::lower_bound(frames_, tick, {}, &Frame::tick);
    const auto index = static_cast<std::size_t>(atOrAfter - frames_.begin());
    const bool isInGap = index > 0 && index < frames_.size() && atOrAfter->tick != tick;
    shown_ = std::min(isInGap && tick < shown().tick ? index - 1 : index, frames_.size() - 1);
}

std::optional<debug::Tick> Tape::lastPresence() const {
    return lastPresence_ >= frames_.front().tick ? std::optional(lastPresence_) : std::nullopt;
}

void Tape::addToHistory(const Frame& frame) {
    bytes_ += bytesOf(frame);
    lastPresence_ = frame.state ? frame.tick : lastPresence_;
    if (frame.trace && frame.trace->tick == frame.tick) {
        history_.add(frame.tick, frame.trace->pattern);
    } else if (frame.state) { // Between its turns, what it left running runs on.
        debug::Pattern pattern{frame.state->program, std::vector<debug::Doings>(frame.state->program.nodes().size())};
        for (const NodeIndex node : frame.state->running) {
            pattern.nodes[node].add(TraceEvent::Kind::Running);
        }
        history_.add(frame.tick, pattern);
    }
}

} // namespace copse::remote
