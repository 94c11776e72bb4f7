#include <copse/pool.h>

#include "pool/troop.h"
#include "runtime/program_access.h"

#include <array>
#include <list>
#include <stdexcept>
#include <utility>

namespace copse {
namespace {

using namespace detail;

struct Seat {
    std::byte* block = nullptr;
    void* context = nullptr;
    Group* group = nullptr;
    Troop* troop = nullptr;
    std::int64_t owed = 0;
    std::uint32_t serial = 0; ///< 0 if it is free.
    std::uint16_t every = 1;
    std::uint16_t ticksToTurn = 1;
    Status status = Status::Running;

    [[nodiscard]] PooledAgent view() const { return {troop->program(), block, group}; }
};

/// A tree through its reloads. The game may go on spawning with any version that it holds.
struct Family {
    std::unique_ptr<Troop> troop;
    std::vector<Program> formerVersions{};

    [[nodiscard]] bool includes(const Program& tree) const {
        return troop->program() == tree || std::ranges::find(formerVersions, tree) != formerVersions.end();
    }
};

/// Something that runs hooks, and so cannot be done in the middle of one.
struct Change {
    enum class Kind : std::uint8_t { Halt, Remove, Swap, Reload, Restart };

    Kind kind = Kind::Halt;
    AgentId id{};
    std::optional<Program> from{};
    std::optional<Program> to{};
};

} // namespace

struct PoolBase::State {
    explicit State(PoolBase& owner) : pool(&owner) {}

    PoolBase* pool;
    std::vector<Seat> seats;
    std::vector<std::uint32_t> freeSlots;
    std::vector<std::string> names; ///< By slot, as far as any has one.
    std::list<Family> families;
    std::vector<Change> waiting;
    /// By `every`, so that the agents of each rate are spread evenly over the ticks.
    std::array<std::uint32_t, 64> spawnsAtRate{};
    std::uint32_t lastSerial = 0;
    std::uint32_t lastLineage = 0;
    std::int64_t tickCount = 0;
    std::uint64_t changeCount = 0;
    PoolObserver* observer = nullptr;
    AgentId current;
    bool isBusy = false;

    /// While it lives, changes wait.
    class Busy {
    public:
        explicit Busy(State& state) : state_(&state) {
            if (std::exchange(state.isBusy, true)) {
                throw std::logic_error("a hook cannot tick, save or restore the agents of its own pool");
            }
        }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() {
            state_->isBusy = false;
            state_->current = {};
        }

    private:
        State* state_;
    };

    [[nodiscard]] bool contains(AgentId id) const {
        return id && id.slot < seats.size() && seats[id.slot].serial == id.serial;
    }

    Family* findFamily(const Program& tree) {
        const auto found = std::ranges::find_if(families, [&tree](const Family& each) { return each.includes(tree); });
        return found != families.end() ? &*found : nullptr;
    }

    Troop& troopFor(const Program& tree) {
        if (Family* family = findFamily(tree)) {
            return *family->troop;
        }
        if (!isBusy) {
            families.remove_if([](Family& each) {
                std::erase_if(each.formerVersions, ProgramAccess::isLastCopy);
                return each.troop->size() == 0 && each.formerVersions.empty() &&
                       ProgramAccess::isLastCopy(each.troop->program());
            });
        }
        return *families.emplace_back(Family{std::make_unique<Troop>(tree, ++lastLineage)}).troop;
    }

    void setEvery(Seat& seat, std::uint16_t every) {
        seat.every = every;
        seat.ticksToTurn =
            static_cast<std::uint16_t>(every > 1 ? 1 + (spawnsAtRate.at(every % spawnsAtRate.size())++ % every) : 1);
    }

    /// Calls `run` with a copy of the seat, since a hook that spawns can move the seats.
    template <class Run>
    void runHooks(std::uint32_t slot, bool isTurn, const Run& run) {
        const Seat seat = seats[slot];
        current = {slot, seat.serial};
        if (observer != nullptr && (observer->wantsAll || observer->only == current)) [[unlikely]] {
            const PooledAgent view = seat.view();
            run(seat, TickOptions{seat.group, observer->tracerFor(current, view, isTurn)});
        } else {
            run(seat, TickOptions{seat.group});
        }
    }

    void giveTurn(std::uint32_t slot) {
        const Duration dt = Duration::ofUnits(std::exchange(seats[slot].owed, 0));
        runHooks(slot, true, [&](const Seat& seat, TickOptions options) {
            const Status status = ProgramAccess::tick(seat.troop->program(), seat.block, seat.context, dt, options);
            seats[slot].status = status;
        });
        if (!waiting.empty()) [[unlikely]] {
            settle();
        }
    }

    void halt(std::uint32_t slot) {
        runHooks(slot, false, [](const Seat& seat, TickOptions options) {
            ProgramAccess::halt(seat.troop->program(), seat.block, seat.context, options);
        });
    }

    void remove(std::uint32_t slot) {
        halt(slot);
        seats[slot].troop->release(seats[slot].block);
        seats[slot] = {};
        if (slot < names.size()) {
            names[slot].clear();
        }
        current = {};
        pool->destroyContext(slot);
        freeSlots.push_back(slot); // Only now, since the context's destructor may spawn.
        ++changeCount;
    }

    /// With no `reload`, the agent starts afresh.
    void move(std::uint32_t slot, Troop& troop, const ErasedReload* reload) {
        std::byte* const block = troop.take();
        if (reload != nullptr) {
            runHooks(slot, false, [&](const Seat& seat, TickOptions options) {
                reload->applyErased(seat.block, block, seat.context, options);
            });
        } else {
            halt(slot);
            carryOver(seats[slot].troop->program(), seats[slot].block, troop.program(), block);
        }
        Seat& seat = seats[slot];
        std::exchange(seat.troop, &troop)->release(std::exchange(seat.block, block));
        if (seat.group != nullptr) { // It may have joined, or the tree been reloaded, since this was checked.
            static_cast<void>(seat.group->add(troop.program()));
        }
        ++changeCount;
    }

    void replace(Family& family, const Program& to, bool restarts) {
        const std::unique_ptr<Troop> former =
            std::exchange(family.troop, std::make_unique<Troop>(to, family.troop->lineage()));
        std::erase_if(family.formerVersions, ProgramAccess::isLastCopy);
        family.formerVersions.push_back(former->program());
        family.troop->reserve(former->capacity());
        const ErasedReload reload(former->program(), to);
        for (std::uint32_t slot = 0; slot < seats.size(); ++slot) {
            if (seats[slot].troop == former.get()) {
                move(slot, *family.troop, restarts ? nullptr : &reload);
            }
        }
        ++changeCount;
    }

    void apply(const Change& change) {
        if (change.from && change.to) {
            troopFor(*change.from);
            replace(*findFamily(*change.from), *change.to, change.kind == Change::Kind::Restart);
        } else if (contains(change.id) && change.to) {
            move(change.id.slot, troopFor(*change.to), nullptr);
        } else if (contains(change.id)) {
            change.kind == Change::Kind::Halt ? halt(change.id.slot) : remove(change.id.slot);
        }
    }

    void settle() {
        // NOLINTNEXTLINE(modernize-loop-convert): a change's hooks can ask for more.
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            apply(Change(waiting[next]));
        }
        waiting.clear();
    }

    void request(Change change) {
        waiting.push_back(std::move(change));
        if (!isBusy) {
            const Busy busy(*this);
            settle();
        }
    }

    template <class GiveTurns>
    void tick(Duration dt, const GiveTurns& giveTurns) {
        const Busy busy(*this);
        if (observer != nullptr && !observer->beginTick(dt)) {
            return;
        }
        ++tickCount;
        giveTurns();
        if (observer != nullptr) {
            observer->endTick();
        }
    }
};

PoolBase::PoolBase() : state_(std::make_unique<State>(*this)) {}
PoolBase::~PoolBase() = default;

void PoolBase::tick(Duration dt) {
    State& state = *state_;
    state.tick(dt, [&state, dt, firstNew = state.lastSerial + 1] {
        for (std::uint32_t slot = 0; slot < state.seats.size(); ++slot) {
            Seat& seat = state.seats[slot];
            const bool isNew = seat.serial - firstNew < state.lastSerial + 1 - firstNew; // Right if serials wrap.
            if (seat.serial == 0 || seat.every == 0 || isNew) {
                continue;
            }
            seat.owed += std::min(dt.units(), kLastClock - seat.owed);
            const bool isDue = seat.ticksToTurn <= 1;
            seat.ticksToTurn = isDue ? seat.every : static_cast<std::uint16_t>(seat.ticksToTurn - 1);
            if (isDue || (seat.group != nullptr && seat.group->hasTrigger())) {
                state.giveTurn(slot);
            }
        }
    });
}

void PoolBase::tick(AgentId id, Duration dt) {
    if (contains(id)) {
        state_->tick(dt, [&] {
            std::int64_t& owed = state_->seats[id.slot].owed;
            owed += std::min(dt.units(), kLastClock - owed);
            state_->giveTurn(id.slot);
        });
    }
}

std::size_t PoolBase::size() const {
    return state_->seats.size() - state_->freeSlots.size();
}

bool PoolBase::contains(AgentId id) const {
    return state_->contains(id);
}

std::vector<AgentId> PoolBase::ids() const {
    std::vector<AgentId> all;
    all.reserve(size());
    for (std::uint32_t slot = 0; slot < state_->seats.size(); ++slot) {
        if (const AgentId id{slot, state_->seats[slot].serial}) {
            all.push_back(id);
        }
    }
    return all;
}

AgentId PoolBase::current() const {
    return state_->current;
}

PooledAgent PoolBase::agent(AgentId id) {
    return state_->seats[slotOf(id)].view();
}

Status PoolBase::status(AgentId id) const {
    return state_->seats[slotOf(id)].status;
}

std::string_view PoolBase::nameOf(AgentId id) const {
    return contains(id) && id.slot < state_->names.size() ? state_->names[id.slot] : std::string_view();
}

void PoolBase::setEvery(AgentId id, std::uint16_t every) {
    if (contains(id) && state_->seats[id.slot].every != every) {
        state_->setEvery(state_->seats[id.slot], every);
    }
}

Problems PoolBase::join(AgentId id, Group& group) {
    Problems problems = contains(id) ? group.add(agent(id).program()) : Problems();
    if (contains(id) && problems.empty()) {
        state_->seats[id.slot].group = &group;
    }
    return problems;
}

void PoolBase::halt(AgentId id) {
    state_->request({Change::Kind::Halt, id});
}

void PoolBase::remove(AgentId id) {
    state_->request({Change::Kind::Remove, id});
}

void PoolBase::save(AgentId id, SaveWriter& out, const std::string& name) {
    const State::Busy busy(*state_);
    if (contains(id)) {
        const Seat& seat = state_->seats[id.slot];
        out.add(name, seat.view(), Pace{seat.every, seat.ticksToTurn, Duration::ofUnits(seat.owed)});
    }
}

Problems PoolBase::restore(AgentId id, const SaveReader& saved, const std::string& name) {
    const State::Busy busy(*state_);
    if (!contains(id)) {
        return {};
    }
    state_->current = id;
    PooledAgent view = agent(id);
    Result<Pace> pace = saved.restoreErased(name, view, state_->seats[id.slot].context);
    if (Seat& seat = state_->seats[id.slot]; pace) {
        seat.every = pace->every;
        seat.ticksToTurn = pace->ticksToTurn;
        seat.owed = pace->owed.units();
    }
    state_->settle();
    return std::move(pace.problems);
}

std::vector<PoolBase::Lineage> PoolBase::lineages() const {
    std::vector<Lineage> all;
    all.reserve(state_->families.size());
    for (const Family& family : state_->families) {
        all.push_back({family.troop->lineage(), family.troop->program()});
    }
    return all;
}

std::uint32_t PoolBase::lineageOf(AgentId id) const {
    return contains(id) ? state_->seats[id.slot].troop->lineage() : 0;
}

Problems PoolBase::replaceTree(const Program& from, const Program& to, bool restarts) {
    const Troop& troop = state_->troopFor(from);
    for (const Seat& seat : state_->seats) {
        if (Problems problems = seat.troop == &troop && seat.group != nullptr ? seat.group->add(to) : Problems();
            !problems.empty()) {
            return problems;
        }
    }
    state_->request({restarts ? Change::Kind::Restart : Change::Kind::Reload, {}, from, to});
    return {};
}

std::int64_t PoolBase::tickCount() const {
    return state_->tickCount;
}

std::uint64_t PoolBase::changeCount() const {
    return state_->changeCount;
}

void PoolBase::setObserver(PoolObserver* observer) {
    state_->observer = observer;
}

std::uint32_t PoolBase::nextSlot() const {
    return state_->freeSlots.empty() ? static_cast<std::uint32_t>(state_->seats.size()) : state_->freeSlots.back();
}

std::uint32_t PoolBase::slotOf(AgentId id) const {
    if (!contains(id)) {
        throw std::out_of_range("the agent is not in the pool");
    }
    return id.slot;
}

AgentId PoolBase::spawnErased(const Program& tree, void* context, const SpawnOptions& options) {
    State& state = *state_;
    const std::string name(options.name); // It may view another agent's.
    Troop& troop = state.troopFor(tree);
    state.lastSerial = std::max(state.lastSerial + 1, 1U);
    const AgentId id{nextSlot(), state.lastSerial};
    Seat seat{.block = troop.take(), .context = context, .troop = &troop, .serial = id.serial};
    troop.program().initAgent(seat.block, options.seed.value_or(id.serial));
    state.setEvery(seat, options.every);
    if (state.freeSlots.empty()) {
        state.seats.push_back(seat);
    } else {
        state.seats[id.slot] = seat;
        state.freeSlots.pop_back();
    }
    if (!name.empty()) {
        state.names.resize(std::max<std::size_t>(state.names.size(), id.slot + 1));
        state.names[id.slot] = name;
    }
    ++state.changeCount;
    return id;
}

std::size_t PoolBase::reserveErased(const Program& tree, std::size_t count) {
    constexpr std::size_t kChangesInOneTurn = 32;
    state_->troopFor(tree).reserve(count);
    std::size_t slots = 0;
    for (const Family& family : state_->families) {
        slots += family.troop->capacity();
    }
    state_->seats.reserve(slots);
    state_->freeSlots.reserve(slots);
    state_->waiting.reserve(kChangesInOneTurn);
    return slots;
}

Problems PoolBase::swapErased(AgentId id, const Program& tree) {
    Group* group = contains(id) ? state_->seats[id.slot].group : nullptr;
    Problems problems = group != nullptr ? group->add(state_->troopFor(tree).program()) : Problems();
    if (problems.empty()) {
        state_->request({Change::Kind::Swap, id, std::nullopt, tree});
    }
    return problems;
}

} // namespace copse
