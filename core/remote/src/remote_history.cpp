#include "remote_history.h"

#include <algorithm>

namespace copse::remote {
namespace {

constexpr std::size_t kMostBytes = std::size_t{128} << 20U;
constexpr std::size_t kMostHistoryBytes = std::size_t{32} << 20U;

std::size_t bytesOf(const RemoteHistory::Entry& entry) {
    std::size_t bytes = sizeof(RemoteHistory::Entry) + entry.textBytes + (entry.doing.size() * sizeof(NodeIndex));
    if (entry.state) {
        bytes += (entry.state->values.size() * sizeof(Value)) + (entry.state->running.size() * sizeof(NodeIndex));
    }
    if (const debug::TickTrace* trace = entry.trace.get(); trace != nullptr && trace->tick == entry.tick) {
        bytes += sizeof(*trace) + trace->pattern.nodes.size() + (trace->events.size() * sizeof(TraceEvent)) +
                 (trace->valuesBefore.size() * sizeof(Value));
        for (const debug::Detail& detail : trace->details) {
            bytes += sizeof(detail) + detail.message.size();
        }
    }
    return bytes;
}

} // namespace

Name RemoteHistory::Entry::name(std::string_view text) {
    constexpr std::size_t kBytesToHoldText = 64;
    if (!texts) {
        texts = std::make_shared<TextStore>();
    }
    const std::size_t countBefore = texts->size();
    const Name made = texts->name(text);
    if (texts->size() > countBefore) {
        textBytes += text.size() + kBytesToHoldText;
    }
    return made;
}

void RemoteHistory::Entry::takeTraceOf(const Entry& earlier) {
    trace = earlier.trace;
    earlierTexts = earlier.earlierTexts ? earlier.earlierTexts : earlier.texts;
}

RemoteHistory::RemoteHistory() : entries_(1), history_(kMostHistoryBytes) {
    restart(0);
}

void RemoteHistory::restart(debug::Tick tick) {
    entries_.assign(1, {tick});
    shown_ = 0;
    bytes_ = bytesOf(entries_.front());
    lastPresence_ = -1;
    history_.clear();
}

void RemoteHistory::add(Entry entry) {
    if (!entry.trace && entry.state && entry.tick == last().tick + 1) {
        entry.takeTraceOf(last());
    }
    addToHistory(entries_.emplace_back(std::move(entry)));
    while (bytes_ > kMostBytes && entries_.size() > 1) {
        bytes_ -= bytesOf(entries_.front());
        entries_.pop_front();
        shown_ -= shown_ > 0 ? 1 : 0;
        history_.keep(entries_.front().tick, last().tick);
    }
}

void RemoteHistory::amend(Entry entry) {
    entry.tick = last().tick;
    if (!entry.trace) {
        entry.takeTraceOf(last());
    }
    bytes_ -= bytesOf(last());
    addToHistory(entries_.back() = std::move(entry));
}

void RemoteHistory::seek(debug::Tick tick) {
    const auto atOrAfter = std::ranges::lower_bound(entries_, tick, {}, &Entry::tick);
    const auto index = static_cast<std::size_t>(atOrAfter - entries_.begin());
    const bool isInGap = index > 0 && index < entries_.size() && atOrAfter->tick != tick;
    shown_ = std::min(isInGap && tick < shown().tick ? index - 1 : index, entries_.size() - 1);
}

std::optional<debug::Tick> RemoteHistory::lastPresence() const {
    return lastPresence_ >= entries_.front().tick ? std::optional(lastPresence_) : std::nullopt;
}

void RemoteHistory::addToHistory(const Entry& entry) {
    bytes_ += bytesOf(entry);
    lastPresence_ = entry.state ? entry.tick : lastPresence_;
    if (entry.trace && entry.trace->tick == entry.tick) {
        history_.add(entry.tick, entry.trace->pattern);
    } else if (entry.state) {
        history_.add(entry.tick, debug::patternBetweenTurns(entry.state->program, entry.state->running));
    }
}

} // namespace copse::remote
