#include <copse/flight/recorded_pool.h>

#include <copse/base/errors.h>
#include <copse/flight/recorded_game.h>
#include <copse/json/encoding.h>
#include <copse/runtime/group_access.h>

#include <algorithm>

namespace copse::debug {

RecordedPool::RecordedPool(RecordedGame& game, PoolBase& pool, detail::ContextCopier copier)
    : game_(&game), pool_(&pool), state_(&detail::PoolState::of(pool)), copier_(copier) {
    if (state_->observer != nullptr || state_->isBusy()) {
        detail::misuse(detail::Misuse::Logic,
                       "a pool has one flight recorder, which is made outside its hooks and before an editor attaches");
    }
    state_->observer = this;
    updateFilter();
}

RecordedPool::~RecordedPool() {
    state_->observer = nullptr;
    state_->activeLog = nullptr;
}

std::shared_ptr<const RecordedTree> RecordedPool::treeOf(const detail::BlockArena& arena) {
    if (!roles_.contains(arena.treeId())) {
        std::erase_if(roles_, [this](const auto& role) {
            const auto isIt = [&role](const detail::TreeVersions& tree) { return tree.arena->treeId() == role.first; };
            const bool isForgotten = std::ranges::none_of(state_->trees, isIt);
            if (isForgotten) {
                game_->releaseRole(role.second.name);
            }
            return isForgotten;
        });
        roles_[arena.treeId()].name = game_->claimRole(arena.program());
    }
    Role& role = roles_[arena.treeId()];
    std::erase_if(role.versions, [](const auto& version) { return version.expired(); });
    for (const std::weak_ptr<const RecordedTree>& version : role.versions) {
        if (std::shared_ptr<const RecordedTree> known = version.lock(); known && known->program == arena.program()) {
            return known;
        }
    }
    auto made = std::make_shared<const RecordedTree>(RecordedTree{
        arena.program(), role.name, game_->nextVersion(), regionsOf(detail::ProgramAccess::code(arena.program()))});
    role.versions.emplace_back(made);
    return made;
}

void RecordedPool::startOver() {
    state_->startOver();
    for (const auto& [treeId, role] : std::exchange(roles_, {})) {
        game_->releaseRole(role.name);
    }
}

void RecordedPool::setListener(PoolListener* listener) {
    listener_ = listener;
    updateFilter();
}

void RecordedPool::updateFilter() {
    const bool listens = listener_ != nullptr && !game_->isReplaying();
    records_ = game_->isRecording();
    onlyRecords_ = records_ && !(listens && listener_->wantsAll);
    chunkSize_ = game_->chunkSizeFor(pool_->size());
    wantsAll = records_ || (listens && listener_->wantsAll);
    watched = listens ? listener_->watched : AgentId();
}

[[gnu::noinline]] RecordedPool::Member& RecordedPool::addMember(AgentId id) {
    members_.resize(std::max<std::size_t>(members_.size(), id.slot + 1));
    const std::string given = detail::repairUtf8(pool_->nameOf(id));
    const std::string wanted =
        given.empty() ? treeOf(*state_->agents[id.slot].arena)->role + '-' + std::to_string(id.serial) : given;
    members_[id.slot] = std::make_unique<Member>(id, game_->claimName(wanted, {this, id}));
    return *members_[id.slot];
}

bool RecordedPool::beginTick(Duration dt, AgentId alone) {
    if (game_->isReplaying()) {
        return game_->isInStep();
    }
    isAlone_ = static_cast<bool>(alone);
    if (game_->ticksWithItsPool() && (!alone || memberOf(alone).lastAlone > game_->tick())) {
        game_->endFrame();
    }
    if (!game_->mayTick(isAlone_)) {
        return false;
    }
    if (alone && game_->ticksWithItsPool()) {
        memberOf(alone).lastAlone = game_->tick() + 1;
    }
    if (!std::exchange(hasTicked_, true)) {
        game_->noteFirstTickOf(*this, dt);
        if (listener_ != nullptr) {
            listener_->beginTick();
        }
        updateFilter();
    }
    return true;
}

void RecordedPool::endTick() {
    if (!isAlone_ && game_->ticksWithItsPool() && !game_->isReplaying()) {
        game_->endFrame();
    }
}

Status RecordedPool::runTurn(AgentId id, const detail::AgentSlot& agent, Duration dt) {
    const bool mayBeUsual = onlyRecords_ && id.slot != watched.slot && id.slot < members_.size();
    Member* member = mayBeUsual ? members_[id.slot].get() : nullptr;
    return member != nullptr && member->log.isUsualTurn(agent, dt, game_->tick() + 1) ? runUsualTurn(*member, agent, dt)
                                                                                      : runAnyTurn(id, agent, dt);
}

// Each is kept apart, so that neither pays for the registers that the other saves.
[[gnu::noinline]] Status RecordedPool::runUsualTurn(Member& member, const detail::AgentSlot& agent, Duration dt) {
    AgentLog& log = member.log;
    if (!log.beginUsualTurn(agent)) [[unlikely]] {
        return runAnyTurn(member.id, agent, dt);
    }
    state_->activeLog = &log;
    const Status status =
        detail::tickLogged(detail::ProgramAccess::code(agent.arena->program()), agent.block, agent.context, dt, log);
    state_->activeLog = nullptr;
    log.end();
    return status;
}

[[gnu::noinline, gnu::flatten]] Status RecordedPool::runAnyTurn(AgentId id, const detail::AgentSlot& agent,
                                                                Duration dt) {
    Tracer* tracer = beginHooks(id, agent, {detail::Occasion::Kind::Turn, dt});
    const Status status =
        detail::ProgramAccess::tick(agent.arena->program(), agent.block, agent.context, dt, {agent.group, tracer});
    endHooks();
    return status;
}

Tracer* RecordedPool::beginHooks(AgentId id, const detail::AgentSlot& agent, detail::Occasion occasion) {
    const bool isTurn = occasion.kind == detail::Occasion::Kind::Turn;
    Member& member = memberOf(id);
    Tracer* tracer = nullptr;
    if (listener_ != nullptr && (listener_->wantsAll || listener_->watched == id)) {
        tracer = listener_->tracerFor(id, member.name, agent, isTurn);
    }
    const auto logsInOpenChunk = [&, tick = game_->tick() + 1](AgentLog& open) {
        return (isTurn && open.isUsualTurn(agent, occasion.dt, tick) && open.beginUsualTurn(agent)) ||
               (open.goesOnWith(agent, chunkSize_) && open.begin(agent, occasion, tick));
    };
    AgentLog* log = records_ ? &member.log : nullptr;
    if (log != nullptr && !logsInOpenChunk(*log)) [[unlikely]] {
        startChunk(member, agent, occasion);
    }
    state_->activeLog = log;
    if (log != nullptr && agent.group != nullptr) {
        activeWatch_ = &detail::GroupAccess::watch(*agent.group);
        outerLog_ = std::exchange(activeWatch_->log, log);
    }
    if (tracer == nullptr) {
        return log;
    }
    tracer->log = log;
    if (log != nullptr) {
        log->noteForced(tracer->forced);
    }
    return tracer;
}

[[gnu::noinline]] void RecordedPool::startChunk(Member& member, const detail::AgentSlot& agent,
                                                detail::Occasion occasion) {
    if (member.log.isOpen()) {
        game_->store(member.log.close());
    }
    member.log.open(agent, treeOf(*agent.arena), game_->tick() + 1, chunkSize_);
    member.log.begin(agent, occasion, game_->tick() + 1);
}

void RecordedPool::endHooks() {
    if (activeWatch_ != nullptr) {
        std::exchange(activeWatch_, nullptr)->log = outerLog_;
    }
    if (detail::TickLog* log = std::exchange(state_->activeLog, nullptr)) {
        static_cast<AgentLog*>(log)->end();
    }
}

void RecordedPool::onRemoved(AgentId id) {
    if (game_->isReplaying() || id.slot >= members_.size() || !members_[id.slot]) {
        return;
    }
    const std::unique_ptr<Member> member = std::move(members_[id.slot]);
    game_->releaseName(member->name);
    if (member->log.isOpen()) {
        Chunk last = member->log.close();
        last.isRemoved = true;
        game_->store(std::move(last));
    }
}

Program RecordedPool::onNewTree(const Program& tree) {
    return game_->treeToRun(tree);
}

void RecordedPool::onJoining(Group& group) {
    game_->noteGroup(group);
}

std::optional<Chunk> RecordedPool::chunkAfterReload(const Member& member) {
    if (!member.log.hasReloaded() || !state_->contains(member.id) || state_->current == member.id) {
        return std::nullopt;
    }
    const detail::AgentSlot& agent = state_->agents[member.id.slot];
    AgentLog next(member.name);
    next.open(agent, treeOf(*agent.arena), member.log.lastTick(), chunkSize_);
    next.begin(agent, {detail::Occasion::Kind::Look}, member.log.lastTick());
    return next.close();
}

void RecordedPool::closeChunks(bool forgets) {
    for (std::unique_ptr<Member>& member : members_) {
        if (member && member->log.isOpen()) {
            std::optional<Chunk> next = forgets ? std::nullopt : chunkAfterReload(*member);
            game_->store(member->log.close());
            if (next) {
                game_->store(std::move(*next));
            }
        }
        if (member && forgets) {
            game_->releaseName(member->name);
            member.reset();
        }
    }
}

void RecordedPool::copyOpenChunks(Chunks& into, const std::string* agent) {
    for (const std::unique_ptr<Member>& member : members_) {
        if (member && member->log.isOpen() && (agent == nullptr || member->name == *agent)) {
            into.push_back(std::make_shared<const Chunk>(member->log.copy()));
            if (std::optional<Chunk> next = chunkAfterReload(*member)) {
                into.push_back(std::make_shared<const Chunk>(std::move(*next)));
            }
        }
    }
}

std::size_t RecordedPool::memoryUse() const {
    std::size_t bytes = 0;
    for (const std::unique_ptr<Member>& member : members_) {
        bytes += member ? member->log.memoryUse() : 0;
    }
    return bytes;
}

} // namespace copse::debug
