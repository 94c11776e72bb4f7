#include <copse/debug/crowd.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace copse::debug {

namespace {

/// Of the latest 16 ticks. Two branches that take turns of two ticks each make 8.
constexpr int kHaltsThatAreDithering = 6;

/// The child of `parent` that a node is, or is in; kNoNode if it is not below `parent`.
NodeIndex branchOf(std::span<const NodeInfo> nodes, NodeIndex parent, NodeIndex node) {
    while (node != kNoNode && nodes[node].parent != parent) {
        node = nodes[node].parent;
    }
    return node;
}

} // namespace

bool Crowd::Member::dithers() const {
    return std::popcount(recentHalts) >= kHaltsThatAreDithering;
}

void Crowd::begin(std::string_view id, const AgentBase& agent) {
    const Program& program = agent.program();
    tree_ = tree_ != nullptr && tree_->program == program ? tree_ : &recordOf(program);
    tree_->lastTick = ticksFinished_ + 1;
    Member& member = memberNamed(id);
    member_ = &member;
    if (member.tree != tree_ || member.lastTick < ticksFinished_) {
        member.tree = tree_;
        member.recentHalts = 0;
    }
    if (member.lastTick != ticksFinished_ + 1) {
        member.lastTick = ticksFinished_ + 1;
        ++presentCount_;
        member.recentHalts = static_cast<std::uint16_t>(member.recentHalts << 1U);
    }
    member.running.clear();
    member.succeeded.clear();
    member.otherEnded.clear();
    if (isTiming_) {
        lastReading_ = std::chrono::steady_clock::now();
    }
}

void Crowd::keep(const std::string& id) {
    if (const auto position = positions_.find(id); position != positions_.end()) {
        Member& member = members_[position->second];
        member.tree->lastTick = ticksFinished_ + 1;
        presentCount_ += std::exchange(member.lastTick, ticksFinished_ + 1) != ticksFinished_ + 1 ? 1 : 0;
    }
}

void Crowd::onEvent(const TraceEvent& event) noexcept {
    if (isTiming_ && tree_->parts[event.node] != Part::Parent) {
        const auto now = std::chrono::steady_clock::now();
        tree_->times[event.node] += now - std::exchange(lastReading_, now);
    }
    Member& member = *member_;
    // A node reports that it runs after those below it have, and they come after it in the tree.
    if (event.kind == Event::Running && (member.running.empty() || member.running.back() < event.node)) {
        member.running.push_back(event.node);
    } else if (event.kind == Event::Success && tree_->parts[event.node] == Part::GameAction) {
        member.succeeded.push_back(event.node);
    } else if (event.kind == Event::Halt) {
        std::erase(member.running, event.node);
        // A halt goes upwards from the deepest node, which comes last in the tree.
        const bool isAboveLast = (member.recentHalts & 1U) != 0 && event.node < member.latestHalt.halted &&
                                 event.haltedBy == member.latestHalt.decider;
        if (event.haltedBy != kNoNode && !isAboveLast) {
            member.recentHalts |= 1U;
            member.latestHalt = {event.node, kNoNode, event.haltedBy};
        }
    } else if (event.kind <= Event::Success && member.recentHalts != 0 && tree_->isAction(event.node)) {
        member.otherEnded.push_back(event.node);
    }
}

Dither Crowd::explainHalt(const Member& member) {
    const std::span<const NodeInfo> nodes = member.tree->program.nodes();
    const NodeIndex halted = member.latestHalt.halted;
    // The nearest choice above it that another branch acted under. Beside a Parallel's child, others act anyway.
    for (NodeIndex parent = member.latestHalt.decider; parent != kNoNode; parent = nodes[parent].parent) {
        if (parent != member.latestHalt.decider && nodes[parent].type->isBuiltin("Parallel")) {
            break;
        }
        const NodeIndex own = branchOf(nodes, parent, halted);
        for (const std::vector<NodeIndex>* acted : {&member.running, &member.succeeded, &member.otherEnded}) {
            for (const NodeIndex node : *acted) {
                if (const NodeIndex branch = branchOf(nodes, parent, node); branch != kNoNode && branch != own) {
                    return {.halted = halted, .instead = node, .decider = parent};
                }
            }
        }
    }
    return {.halted = halted, .instead = halted, .decider = member.latestHalt.decider};
}

void Crowd::finishTick() {
    ++ticksFinished_;
    next_ = 0;
    for (Member& member : members_) {
        if ((member.recentHalts & 1U) != 0 && member.dithers()) {
            member.latestHalt = explainHalt(member);
        }
    }
    if (presentCount_ < members_.size()) {
        dropAbsent();
    }
    presentCount_ = 0;
    if (trees_.remove_if([this](const TreeRecord& tree) { return tree.lastTick != ticksFinished_; }) > 0) {
        tree_ = nullptr;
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
    for (TreeRecord& tree : trees_) {
        std::ranges::fill(tree.tallies, NodeTally());
        std::ranges::fill(tree.times, std::chrono::nanoseconds());
    }
}

void Crowd::restoreTallies(const std::vector<TreeStats>& earlier) {
    for (TreeRecord& tree : trees_) {
        if (const auto stats = std::ranges::find(earlier, tree.program, &TreeStats::program); stats != earlier.end()) {
            static_cast<TreeStats&>(tree) = *stats;
        }
    }
}

void Crowd::setTreeStats(TreeStats stats) {
    TreeStats& known = recordOf(stats.program);
    known = std::move(stats);
}

void Crowd::setReport(const std::string& id, const Report& report) {
    TreeRecord& tree = recordOf(*report.program);
    Member& member = memberNamed(id);
    member.tree = &tree;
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
    return {&member.tree->program, member.doing(), member.dithers() ? std::optional(member.latestHalt) : std::nullopt};
}

std::vector<const Crowd::TreeStats*> Crowd::treeStats() const {
    std::vector<const TreeStats*> all;
    std::ranges::transform(trees_, std::back_inserter(all), [](const TreeRecord& tree) { return &tree; });
    return all;
}

std::vector<std::uint32_t> Crowd::headcounts(const Program& program) const {
    const std::span<const NodeInfo> nodes = program.nodes();
    std::vector<std::uint32_t> counts(nodes.size());
    std::vector<const Member*> countedLast(nodes.size());
    for (const Member& member : members_) {
        if (member.tree->program != program) {
            continue;
        }
        for (NodeIndex node : member.doing()) {
            for (; node != kNoNode && countedLast[node] != &member; node = nodes[node].parent) {
                countedLast[node] = &member;
                ++counts[node];
            }
        }
    }
    return counts;
}

Crowd::TreeRecord& Crowd::recordOf(const Program& program) {
    if (const auto known = std::ranges::find(trees_, program, &TreeRecord::program); known != trees_.end()) {
        return *known;
    }
    const std::size_t size = program.nodes().size();
    TreeRecord& tree = trees_.emplace_back(
        TreeRecord{{program, std::vector<NodeTally>(size), std::vector<std::chrono::nanoseconds>(size)}, {}});
    for (NodeIndex node = 0; const NodeInfo& info : program.nodes()) {
        const Part action = info.type->builtin ? Part::OtherAction : Part::GameAction;
        const Part leaf = info.type->kind == NodeKind::Action ? action : Part::Condition;
        tree.parts.push_back(isLeaf(program, node++) ? leaf : Part::Parent);
    }
    rebuildFilter(tree);
    return tree;
}

void Crowd::setTiming(bool timing) {
    if (isTiming_ != timing) {
        isTiming_ = timing;
        std::ranges::for_each(trees_, [this](TreeRecord& tree) { rebuildFilter(tree); });
        if (timing) {
            clearTallies(); // So that counts and times cover the same ticks.
        }
    }
}

void Crowd::rebuildFilter(TreeRecord& tree) const {
    const auto bit = [](Event kind, bool isSet) { return isSet ? maskOf(kind) : 0U; };
    tree.filter.clear();
    for (NodeIndex node = 0; const Part part : tree.parts) {
        const bool isAction = tree.isAction(node);
        const NodeType& type = *tree.program.nodes()[node++].type;
        const bool runsOnlyWithChild = type.builtin && type.kind == NodeKind::Composite;
        const bool isTimed = isTiming_ && part != Part::Parent;
        tree.filter.push_back(static_cast<EventMask>(
            bit(Event::Running, !runsOnlyWithChild) | bit(Event::Halt, !runsOnlyWithChild) |
            bit(Event::Failure, isTimed || isAction) | bit(Event::Success, isTimed || isAction)));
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
