#include "pool/pool_state.h"

#include "runtime/program_access.h"

#include <stdexcept>
#include <utility>

namespace copse::detail {
namespace {

void owe(Seat& seat, Duration dt) {
    seat.owed += std::min(dt.units(), kLastClock - seat.owed);
}

bool isGone(const std::weak_ptr<const Code>& version) {
    return version.expired();
}

} // namespace

bool Lineage::includes(const Program& tree) const {
    return troop->program() == tree || std::ranges::any_of(formerVersions, [&tree](const auto& version) {
               return version.lock().get() == &ProgramAccess::code(tree);
           });
}

PoolState::Busy::Busy(PoolState& state) : state_(&state) {
    if (std::exchange(state.isBusy_, true)) {
        throw std::logic_error("a hook cannot tick, save or restore the agents of its own pool");
    }
}

PoolState::Busy::~Busy() {
    state_->isBusy_ = false;
    state_->current = {};
}

Troop& PoolState::troopFor(const Program& tree) {
    for (const Lineage& lineage : lineages) {
        if (lineage.includes(tree)) {
            return *lineage.troop;
        }
    }
    if (!isBusy_) {
        lineages.remove_if([](Lineage& each) {
            std::erase_if(each.formerVersions, isGone);
            return each.troop->size() == 0 && each.formerVersions.empty() &&
                   ProgramAccess::isLastCopy(each.troop->program());
        });
    }
    return *lineages.emplace_back(Lineage{std::make_unique<Troop>(tree, ++lastLineage_)}).troop;
}

void PoolState::setEvery(Seat& seat, std::uint16_t every) {
    seat.every = every;
    seat.ticksToTurn =
        static_cast<std::uint16_t>(every > 1 ? 1 + (spawnsAtRate_.at(every % spawnsAtRate_.size())++ % every) : 1);
}

/// Calls `run` with a copy of the seat, since a hook that spawns can move the seats.
template <class Run>
void PoolState::runHooks(std::uint32_t slot, bool isTurn, const Run& run) {
    const Seat seat = seats[slot];
    current = {slot, seat.serial};
    if (observer != nullptr && (observer->wantsAll || observer->watched == current)) [[unlikely]] {
        const PooledAgent view = seat.view();
        run(seat, TickOptions{seat.group, observer->tracerFor(current, view, isTurn)});
    } else {
        run(seat, TickOptions{seat.group});
    }
}

bool PoolState::tick(Duration dt, AgentId alone) {
    const Busy busy(*this);
    if (observer != nullptr && !observer->beginTick(dt, alone)) {
        return false;
    }
    if (alone) {
        owe(seats[alone.slot], dt);
        giveTurn(alone.slot);
    } else {
        ++tickCount;
        giveTurns(dt);
    }
    if (observer != nullptr) {
        observer->endTick();
    }
    return true;
}

void PoolState::giveTurns(Duration dt) {
    const std::uint32_t firstNew = lastSerial + 1;
    for (std::uint32_t slot = 0; slot < seats.size(); ++slot) {
        Seat& seat = seats[slot];
        const bool isNew = seat.serial - firstNew < lastSerial + 1 - firstNew; // Right even if serials wrap.
        if (seat.serial == 0 || seat.every == 0 || isNew) {
            continue;
        }
        owe(seat, dt);
        const bool isDue = seat.ticksToTurn <= 1;
        seat.ticksToTurn = isDue ? seat.every : static_cast<std::uint16_t>(seat.ticksToTurn - 1);
        if (isDue || (seat.group != nullptr && seat.group->hasTrigger())) {
            giveTurn(slot);
        }
    }
}

void PoolState::giveTurn(std::uint32_t slot) {
    const Duration dt = Duration::ofUnits(std::exchange(seats[slot].owed, 0));
    runHooks(slot, true, [&](const Seat& seat, TickOptions options) {
        const Status status = ProgramAccess::tick(seat.troop->program(), seat.block, seat.context, dt, options);
        seats[slot].status = status;
    });
    if (!waiting.empty()) [[unlikely]] {
        settle();
    }
}

void PoolState::halt(std::uint32_t slot) {
    runHooks(slot, false, [](const Seat& seat, TickOptions options) {
        ProgramAccess::halt(seat.troop->program(), seat.block, seat.context, options);
    });
}

void PoolState::remove(std::uint32_t slot) {
    halt(slot);
    seats[slot].troop->release(seats[slot].block);
    seats[slot] = {};
    if (slot < names.size()) {
        names[slot].clear();
    }
    current = {};
    pool_->destroyContext(slot);
    freeSlots.push_back(slot); // Only now, since the context's destructor may spawn.
    ++changeCount;
}

void PoolState::move(std::uint32_t slot, Troop& troop, const ErasedReload* reload) {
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

void PoolState::replace(Lineage& lineage, const Program& to, bool restarts) {
    const std::unique_ptr<Troop> former =
        std::exchange(lineage.troop, std::make_unique<Troop>(to, lineage.troop->lineage()));
    std::erase_if(lineage.formerVersions, isGone);
    lineage.formerVersions.push_back(ProgramAccess::weak(former->program()));
    lineage.troop->reserve(former->capacity());
    const ErasedReload reload(former->program(), to);
    for (std::uint32_t slot = 0; slot < seats.size(); ++slot) {
        if (seats[slot].troop == former.get()) {
            move(slot, *lineage.troop, restarts ? nullptr : &reload);
        }
    }
    ++changeCount;
}

Problems PoolState::replaceTree(const Program& from, const Program& to, bool restarts) {
    troopFor(from);
    for (const Lineage& lineage : lineages) {
        for (const Seat& seat : lineage.includes(from) ? std::span<const Seat>(seats) : std::span<const Seat>()) {
            const bool isConcerned = seat.troop == lineage.troop.get() && seat.group != nullptr;
            if (Problems problems = isConcerned ? seat.group->add(to) : Problems(); !problems.empty()) {
                return problems;
            }
        }
    }
    request({restarts ? Change::Kind::Restart : Change::Kind::Reload, {}, from, to});
    return {};
}

void PoolState::apply(const Change& change) {
    if (change.from && change.to) {
        // Two lineages meet if one is reloaded as a tree that agents have been spawned with.
        for (Lineage& lineage : lineages) {
            if (lineage.includes(*change.from)) {
                replace(lineage, *change.to, change.kind == Change::Kind::Restart);
            }
        }
    } else if (contains(change.id) && change.to) {
        move(change.id.slot, troopFor(*change.to), nullptr);
    } else if (contains(change.id)) {
        change.kind == Change::Kind::Halt ? halt(change.id.slot) : remove(change.id.slot);
    }
}

void PoolState::settle() {
    // NOLINTNEXTLINE(modernize-loop-convert): a change's hooks can ask for more.
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        apply(Change(waiting[next]));
    }
    waiting.clear();
}

void PoolState::request(Change change) {
    waiting.push_back(std::move(change));
    if (!isBusy_) {
        const Busy busy(*this);
        settle();
    }
}

void PoolState::closeDown() {
    isBusy_ = true; // Nothing that is asked for from now on is done.
    std::ranges::fill(seats, Seat());
    freeSlots.clear();
    isClosed = true;
    for (std::uint32_t slot = 0; slot < seats.size(); ++slot) {
        seats[slot] = {}; // A destructor may have spawned it.
        pool_->destroyContext(slot);
    }
}

} // namespace copse::detail
