#include <copse/debug/breakpoints.h>

#include "base/text.h"
#include "runtime/memory.h"

#include <copse/debug/values.h>

#include <algorithm>
#include <array>
#include <utility>

namespace copse::debug {
namespace {

using On = Breakpoint::On;

TraceEvent::Kind eventFor(On on) {
    using Kind = TraceEvent::Kind;
    return std::array{Kind::Start, Kind::Success, Kind::Failure, Kind::Halt}.at(static_cast<std::size_t>(on));
}

/// Its nodes, or its key.
std::vector<std::uint32_t> subjectsOf(const Breakpoint& breakpoint, const Program& program) {
    if (breakpoint.on != On::Change) {
        return usesOf(program, breakpoint.file, breakpoint.subject);
    }
    const std::optional<KeyIndex> key = program.findKey(breakpoint.subject);
    return key ? std::vector{*key} : std::vector<KeyIndex>();
}

/// A NaN is unequal to itself, but has not changed.
bool differ(const Value& before, const Value& after) {
    return before != after && detail::cellOf(before).bytes != detail::cellOf(after).bytes;
}

Result<Condition> conditionOf(const Breakpoint& breakpoint, const Program& program, std::uint32_t subject) {
    if (detail::trimmed(breakpoint.condition).empty()) {
        return {};
    }
    if (breakpoint.on == On::Change) {
        subject = homeOf(program.keys()[subject]);
    }
    return Condition::compile(breakpoint.condition, program, subject);
}

} // namespace

std::optional<std::string> problemOf(const Breakpoint& breakpoint, const Program& program) {
    const std::vector<std::uint32_t> subjects = subjectsOf(breakpoint, program);
    if (subjects.empty()) {
        return breakpoint.on == On::Change ? "the running tree has no such key" : "the running tree has no such node";
    }
    const Problems problems = conditionOf(breakpoint, program, subjects.front()).problems;
    return problems.empty() ? std::nullopt : std::optional(problems.front().message);
}

void Tripwires::set(std::vector<Breakpoint> breakpoints) {
    *this = {};
    breakpoints_ = std::move(breakpoints);
    for (const Breakpoint& breakpoint : breakpoints_) {
        (breakpoint.on == On::Change ? concernsKeys_ : concernsNodes_) |= breakpoint.enabled;
    }
}

bool Tripwires::begin(std::string_view id, const AgentBase& agent) {
    if (!concernsNodes_) {
        return false;
    }
    wiring_ = &wiringFor(agent.program());
    filter_ = wiring_->filter.data();
    agent_ = &agent;
    id_ = id;
    return std::ranges::any_of(wiring_->nodes, [&](const Wire& wire) { return appliesTo(wire, id); });
}

void Tripwires::addWiresTo(EventMask* other) const {
    for (const Wire& wire : wiring_->nodes) {
        other[wire.subject] |= filter_[wire.subject];
    }
}

void Tripwires::test(const TraceEvent& event) noexcept {
    for (const Wire& wire : wiring_->nodes) {
        if (wire.subject == event.node && eventFor(breakpoints_[wire.breakpoint].on) == event.kind &&
            appliesTo(wire, id_) && (!wire.condition || wire.condition->holdsFor(*agent_))) {
            hits_.push_back({wire.breakpoint, std::string(id_), wiring_->program.nodePath(event.node)});
        }
    }
}

void Tripwires::noteKeys(std::string_view id, const AgentBase& agent) {
    for (const Wire& wire : wiringFor(agent.program()).keys) {
        if (appliesTo(wire, id)) {
            keysBefore_.insert_or_assign({std::string(id), wire.breakpoint}, agent.get(wire.subject));
        }
    }
}

void Tripwires::compareKeys(std::string_view id, const AgentBase& agent) {
    for (const Wire& wire : wiringFor(agent.program()).keys) {
        const auto before = keysBefore_.find({std::string(id), wire.breakpoint});
        if (before != keysBefore_.end() && differ(before->second, agent.get(wire.subject)) &&
            (!wire.condition || wire.condition->holdsFor(agent))) {
            hits_.push_back({wire.breakpoint, std::string(id), {}});
        }
    }
}

std::optional<Hit> Tripwires::takeHit(std::string_view preferred) {
    keysBefore_.clear();
    ++round_;
    if (hits_.empty()) {
        return std::nullopt;
    }
    const std::vector<Hit> hits = std::exchange(hits_, {});
    const auto found = std::ranges::find(hits, preferred, &Hit::agent);
    return found != hits.end() ? *found : hits.front();
}

const Tripwires::Wiring& Tripwires::wiringFor(const Program& program) {
    if (const auto known = std::ranges::find(wirings_, program, &Wiring::program); known != wirings_.end()) {
        known->lastRound = round_;
        return *known;
    }
    // An edit supersedes the tree's former versions, but two that are in use may share a path.
    wirings_.remove_if([&](const Wiring& each) {
        return each.lastRound + 1 < round_ && each.program.files()[0].path == program.files()[0].path;
    });
    Wiring& wiring = wirings_.emplace_back(Wiring{program, round_});
    wiring.filter.resize(program.nodes().size());
    for (std::size_t index = 0; index < breakpoints_.size(); ++index) {
        const Breakpoint& breakpoint = breakpoints_[index];
        for (const std::uint32_t subject : subjectsOf(breakpoint, program)) {
            (breakpoint.on == On::Change ? wiring.keys : wiring.nodes)
                .push_back({index, subject, conditionOf(breakpoint, program, subject).value});
        }
    }
    for (const Wire& wire : wiring.nodes) {
        wiring.filter[wire.subject] |= maskOf(eventFor(breakpoints_[wire.breakpoint].on));
    }
    return wiring;
}

bool Tripwires::appliesTo(const Wire& wire, std::string_view id) const {
    const Breakpoint& breakpoint = breakpoints_[wire.breakpoint];
    return breakpoint.enabled && (breakpoint.agent.empty() || breakpoint.agent == id);
}

} // namespace copse::debug
