#include <copse/debug/crowd.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace copse::debug {
namespace {

using Kind = TraceEvent::Kind;

/// Of the latest 16 ticks. Two branches that take turns of two ticks each make 8.
constexpr int kHaltsThatAreDithering = 6;

} // namespace

void Crowd::begin(std::string_view id, const AgentBase& agent) {
    const Program& program = agent.program();
    troop_ = troop_ != nullptr && troop_->program == program ? troop_ : &troopOf(program);
    troop_->lastTick = ticksFinished_ + 1;
    Member& member = *(member_ = &memberNamed(id));
    if (std::exchange(member.troop, troop_) != troop_ || member.lastTick < ticksFinished_) {
        member.recentHalts = 0;
    }
    if (std::exchange(member.lastTick, ticksFinished_ + 1) != ticksFinished_ + 1) {
        ++presentCount_;
        member.recentHalts = static_cast<std::uint16_t>(member.recentHalts << 1U);
    }
    member.running.clear();
    member.succeeded.clear();
    if (isTiming_) {
        lastReading_ = std::chrono::steady_clock::now();
    }
}

void Crowd::keep(const std::string& id) {
    if (const auto position = positions_.find(id); position != positions_.end()) {
        Member& member = members_[position->second];
        member.troop->lastTick = ticksFinished_ + 1;
        presentCount_ += std::exchange(member.lastTick, ticksFinished_ + 1) != ticksFinished_ + 1 ? 1 : 0;
    }
}

void Crowd::onEvent(const TraceEvent& event) noexcept {
    if (isTiming_ && troop_->parts[event.node] != Part::Parent) {
        const auto now = std::chrono::steady_clock::now();
        troop_->times[event.node] += now - std::exchange(lastReading_, now);
    }
    Member& member = *member_;
    // A node reports that it runs after those below it have, and they come after it in the tree.
    if (event.kind == Kind::Running && (member.running.empty() || member.running.back() < event.node)) {
        member.running.push_back(event.node);
    } else if (event.kind == Kind::Success && troop_->parts[event.node] == Part::GameAction) {
        member.succeeded.push_back(event.node);
    } else if (event.kind == Kind::Halt) {
        std::erase(member.running, event.node);
        if (troop_->parts[event.node] != Part::Parent && event.haltedBy != kNoNode) {
            member.recentHalts |= 1U;
            member.latestHalt = {event.node, kNoNode, event.haltedBy};
        }
    }
}

void Crowd::finishTick() {
    ++ticksFinished_;
    next_ = 0;
    for (Member& member : members_) {
        if ((member.recentHalts & 1U) != 0 && !member.doing().empty()) {
            const bool restarted = std::ranges::find(member.running, member.latestHalt.halted) != member.running.end();
            member.latestHalt.instead = restarted ? member.latestHalt.halted : member.doing().back();
        }
    }
    if (std::exchange(presentCount_, 0) < members_.size()) {
        dropAbsent();
    }
    if (troops_.remove_if([this](const Troop& troop) { return troop.lastTick != ticksFinished_; }) > 0) {
        troop_ = nullptr;
    }
}

void Crowd::dropAbsent() {
    std::erase_if(members_, [this](const Member& member) { return member.lastTick != ticksFinished_; });
    positions_.clear();
    for (const Member& member : members_) {
        positions_.emplace(member.id, positions_.size());
    }
}

void Crowd::clear() {
    const bool isTiming = isTiming_;
    *this = {};
    isTiming_ = isTiming;
}

void Crowd::clearTallies() {
    for (Troop& troop : troops_) {
        std::ranges::fill(troop.tallies, NodeTally());
        std::ranges::fill(troop.times, std::chrono::nanoseconds());
    }
}

void Crowd::restoreTallies(const std::vector<Census>& earlier) {
    for (Troop& troop : troops_) {
        if (const auto census = std::ranges::find(earlier, troop.program, &Census::program); census != earlier.end()) {
            static_cast<Census&>(troop) = *census;
        }
    }
}

void Crowd::setCensus(Census census) {
    Census& known = troopOf(census.program);
    known = std::move(census);
}

void Crowd::setReport(const std::string& id, const Report& report) {
    Troop& troop = troopOf(*report.program);
    Member& member = memberNamed(id);
    member.troop = &troop;
    member.running = report.doing;
    member.recentHalts = report.dither ? std::numeric_limits<std::uint16_t>::max() : 0;
    member.latestHalt = report.dither.value_or(Dither());
}

Crowd::Report Crowd::reportOn(const std::string& id) const {
    const auto position = positions_.find(id);
    if (position == positions_.end()) {
        return {};
    }
    const Member& member = members_[position->second];
    const bool dithers = std::popcount(member.recentHalts) >= kHaltsThatAreDithering;
    return {&member.troop->program, member.doing(), dithers ? std::optional(member.latestHalt) : std::nullopt};
}

std::vector<const Crowd::Census*> Crowd::censuses() const {
    std::vector<const Census*> all;
    std::ranges::transform(troops_, std::back_inserter(all), [](const Troop& troop) { return &troop; });
    return all;
}

std::vector<std::uint32_t> Crowd::headcounts(const Program& program) const {
    const std::span<const NodeInfo> nodes = program.nodes();
    std::vector<std::uint32_t> counts(nodes.size());
    std::vector<const Member*> countedLast(nodes.size());
    for (const Member& member : members_) {
        if (member.troop->program != program) {
            continue;
        }
        for (NodeIndex node : member.doing()) {
            for (; node != kNoNode && std::exchange(countedLast[node], &member) != &member; node = nodes[node].parent) {
                ++counts[node];
            }
        }
    }
    return counts;
}

Crowd::Troop& Crowd::troopOf(const Program& program) {
    if (const auto known = std::ranges::find(troops_, program, &Troop::program); known != troops_.end()) {
        return *known;
    }
    const std::size_t size = program.nodes().size();
    Troop& troop = troops_.emplace_back(
        Troop{{program, std::vector<NodeTally>(size), std::vector<std::chrono::nanoseconds>(size)}, {}});
    for (NodeIndex node = 0; const NodeInfo& info : program.nodes()) {
        const bool isGameAction = !info.type->builtin && info.type->kind == NodeKind::Action;
        const Part leaf = isGameAction ? Part::GameAction : Part::OtherLeaf;
        troop.parts.push_back(isLeaf(program, node++) ? leaf : Part::Parent);
    }
    rebuildFilter(troop);
    return troop;
}

void Crowd::setTiming(bool timing) {
    if (std::exchange(isTiming_, timing) != timing) {
        std::ranges::for_each(troops_, [this](Troop& troop) { rebuildFilter(troop); });
        if (timing) {
            clearTallies(); // So that counts and times cover the same ticks.
        }
    }
}

void Crowd::rebuildFilter(Troop& troop) const {
    const auto bit = [](Kind kind, bool isSet) { return isSet ? maskOf(kind) : 0U; };
    troop.filter.clear();
    for (NodeIndex node = 0; const Part part : troop.parts) {
        const NodeType& type = *troop.program.nodes()[node++].type;
        const bool runsOnlyWithChild = type.builtin && type.kind == NodeKind::Composite;
        const bool isTimed = isTiming_ && part != Part::Parent;
        troop.filter.push_back(static_cast<EventMask>(
            bit(Kind::Running, !runsOnlyWithChild) | bit(Kind::Halt, !runsOnlyWithChild) | bit(Kind::Failure, isTimed) |
            bit(Kind::Success, isTimed || part == Part::GameAction)));
    }
}

Crowd::Member& Crowd::memberNamed(std::string_view id) {
    if (next_ >= members_.size() || members_[next_].id != id) {
        const auto [position, isNew] = positions_.try_emplace(std::string(id), members_.size());
        if (isNew) {
            members_.push_back({std::string(id)});
        }
        next_ = position->second;
    }
    return members_[next_++];
}

} // namespace copse::debug
