#include "world_host.h"

#include <copse/flight/game_snapshot.h>
#include <copse/flight/recorded_game.h>

#include <algorithm>

namespace copse::sim {
namespace {

/// Passes the hooks of one pool's agents to observers.
class PoolObservers final : public debug::PoolListener {
public:
    explicit PoolObservers(debug::RecordedPool& pool) : pool_(&pool) { pool.setListener(this); }

    void set(const debug::ObserverFilter& observers) {
        observer_ = observers.observer;
        wantsAll = observer_ != nullptr && observers.only.empty();
        watched = observer_ != nullptr && !wantsAll ? find(observers.only) : AgentId();
        pool_->updateFilter();
    }

private:
    void beginTick() override {}
    Tracer* tracerFor(AgentId /*id*/, const std::string& name, const detail::AgentSlot& agent,
                      bool /*isTurn*/) override {
        return observer_->tracerFor(name, view_.emplace(agent.view()));
    }

    AgentId find(std::string_view name) {
        if (const PoolBase& pool = pool_->pool(); soughtAt_ != pool_->state().changeCount || sought_ != name) {
            const std::vector<AgentId> ids = pool.ids();
            const auto found = std::ranges::find(ids, name, [&pool](AgentId id) { return pool.nameOf(id); });
            found_ = found != ids.end() ? *found : AgentId();
            sought_ = name;
            soughtAt_ = pool_->state().changeCount;
        }
        return found_;
    }

    debug::RecordedPool* pool_;
    debug::Observer* observer_ = nullptr;
    std::optional<PooledAgent> view_; ///< Of the agent whose hooks are running.
    // The last search, since a crowd is too large to search on every tick.
    std::string sought_;
    std::uint64_t soughtAt_ = 0;
    AgentId found_;
};

class WorldHost final : public Host, debug::GameListener {
public:
    WorldHost(std::unique_ptr<World> world, const std::vector<std::string_view>& roles, const Programs& programs)
        : world_(std::move(world)),
          game_(&debug::RecordedGame::of(world_->recorder())),
          roles_(roles.begin(), roles.end()) {
        game_->setListener(this);
        for (const std::string& role : roles_) { // So that a rewind takes back the tree of a role with no agents too.
            detail::PoolState::of(world_->poolOf(role)).arenaFor(programs.at(role));
        }
        for (debug::RecordedPool& pool : game_->pools()) {
            observers_.emplace_back(pool);
        }
    }

    [[nodiscard]] Snapshot snapshot() const override {
        const auto taken = std::make_shared<const debug::GameSnapshot>(*game_);
        return {taken, taken->memoryUse()};
    }

    void restore(const Snapshot& snapshot) override {
        std::any_cast<const std::shared_ptr<const debug::GameSnapshot>&>(snapshot.state)->restore(*game_);
        game_->goBackTo(0); // It records nothing, and only has to forget the agents' names.
        isListed_ = false;
    }

    void setObservers(const debug::ObserverFilter& observers) override {
        for (PoolObservers& ofPool : observers_) {
            ofPool.set(observers);
        }
    }

    Json::Array step() override {
        game_->step({});
        isListed_ = false;
        return std::exchange(events_, {});
    }

    void apply(const Json& command) override {
        game_->game().command(command);
        isListed_ = false;
    }

    Problems changeTree(const Program& former, const TreeChange& change) override {
        PoolBase& pool = world_->poolOf(change.role);
        if (change.restarts) {
            pool.clear();
        }
        const auto reload = [&] { return detail::PoolState::of(pool).replaceTree(former, change.program, false); };
        Problems warnings = reload();
        // An edit of a group key's type reaches the roles one at a time, and no group can hold both.
        if (hasErrors(warnings)) {
            for (Problem& refusal : warnings) {
                refusal.severity = Severity::Warning;
                refusal.message = "agents have lost the values of their group, since " + refusal.message;
            }
            std::ranges::for_each(pool.ids(), [&pool](AgentId id) { pool.leave(id); });
            std::ranges::move(reload(), std::back_inserter(warnings));
        }
        world_->onTreeChanged(change.role, change.program, change.restarts);
        isListed_ = false;
        return warnings;
    }

    void poke(std::string_view id, KeyPosition key, const Value& value) override {
        find(id)->view.set(key, value);
        world_->onPoked(id, key);
    }

    [[nodiscard]] std::uint64_t hash() const override { return game_->game().hash(); }

    void describe(Json& state) const override {
        state.set("entities", game_->game().entities ? game_->game().entities() : Json::array());
        if (Json fields = world_->fields(); !fields.is(Json::Kind::Null)) {
            state.set("fields", std::move(fields));
        }
    }

    [[nodiscard]] Json metrics() const override {
        return game_->game().metrics ? game_->game().metrics() : Json::object();
    }

    [[nodiscard]] std::vector<AgentEntry> agents() const override {
        std::vector<AgentEntry> entries;
        entries.reserve(listed().size());
        for (const Listed& each : listed()) {
            entries.push_back({std::string(each.id), *each.role, &each.view});
        }
        return entries;
    }

    [[nodiscard]] const AgentBase* agent(std::string_view id) const override {
        const Listed* found = find(id);
        return found != nullptr ? &found->view : nullptr;
    }

    [[nodiscard]] const World* world() const override { return world_.get(); }
    [[nodiscard]] std::string nameOf(Entity entity) const override { return world_->nameOf(entity); }
    [[nodiscard]] std::optional<Entity> entityNamed(std::string_view name) const override {
        return world_->entityNamed(name);
    }

private:
    struct Listed {
        std::string_view id;
        const std::string* role;
        PooledAgent view;
    };

    [[nodiscard]] bool mayTick(bool /*isAlone*/) const override { return true; }
    void onTickEnded(const std::string_view* /*input*/) override {}
    void onEvent(Json&& event) override { events_.push_back(std::move(event)); }

    /// By role, and then oldest first.
    std::vector<Listed>& listed() const {
        if (std::exchange(isListed_, true)) {
            return listed_;
        }
        listed_.clear();
        for (const std::string& role : roles_) {
            PoolBase& pool = world_->poolOf(role);
            std::vector<AgentId> ids = pool.ids();
            std::ranges::sort(ids, {}, &AgentId::serial);
            for (const AgentId id : ids) {
                if (world_->isPresent(pool.nameOf(id))) {
                    listed_.push_back({pool.nameOf(id), &role, pool.agent(id)});
                }
            }
        }
        return listed_;
    }

    [[nodiscard]] Listed* find(std::string_view id) const {
        const auto found = std::ranges::find(listed(), id, &Listed::id);
        return found != listed_.end() ? &*found : nullptr;
    }

    std::unique_ptr<World> world_;
    debug::RecordedGame* game_;
    std::vector<std::string> roles_;
    std::list<PoolObservers> observers_;
    Json::Array events_;
    mutable std::vector<Listed> listed_;
    mutable bool isListed_ = false;
};

} // namespace

std::unique_ptr<Host> hostWorld(const Setup& setup, const Programs& programs, std::uint64_t seed) {
    Problems alreadyReported;
    ProblemSink sink(alreadyReported, {});
    return std::make_unique<WorldHost>(setup.type->create(*setup.scenario, programs, seed, sink), setup.roles(),
                                       programs);
}

} // namespace copse::sim
