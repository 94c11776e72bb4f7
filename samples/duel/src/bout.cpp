#include "duel/src/bout.h"

#include <algorithm>
#include <cmath>

namespace copse::duel {
namespace {

void enter(Fighter& fighter, Phase phase) {
    fighter.phase = phase;
    fighter.phaseTicks = 0;
}

Stance wantedStance(const Fighter& fighter) {
    return fighter.orders.attack.value_or(fighter.orders.stance);
}

void changeStance(Fighter& fighter) {
    fighter.nextStance = wantedStance(fighter);
    enter(fighter, Phase::ChangingStance);
}

void followOrders(Fighter& fighter) {
    if (wantedStance(fighter) != fighter.stance) {
        changeStance(fighter);
    } else if (fighter.orders.attack) {
        fighter.orders.attack.reset();
        enter(fighter, Phase::WindUp);
    }
}

/// True if the fighter's blow falls on this tick.
bool advancePhase(const Bout& bout, Fighter& fighter) {
    const std::int64_t length = bout.lengthOf(fighter.phase);
    const bool ends = ++fighter.phaseTicks >= length && length > 0;
    const bool strikes = ends && fighter.phase == Phase::Strike;
    if (strikes) {
        enter(fighter, Phase::Recovery);
    } else if (ends) {
        fighter.stance = fighter.phase == Phase::ChangingStance ? fighter.nextStance : fighter.stance;
        enter(fighter, fighter.phase == Phase::WindUp ? Phase::Strike : Phase::Ready);
    }
    if (fighter.phase == Phase::Ready && !bout.verdict) {
        followOrders(fighter);
    } else if (fighter.phase == Phase::ChangingStance && wantedStance(fighter) != fighter.nextStance) {
        changeStance(fighter); // Or keys that pass through "middle" on their way would cost two changes.
    }
    fighter.blocking = fighter.phase == Phase::Ready && fighter.orders.block && !bout.verdict;
    return strikes;
}

void walk(Bout& bout) {
    const Settings& settings = bout.settings;
    std::array<double, 2> gained{};
    for (const std::size_t side : {kPlayer, kEnemy}) {
        Fighter& fighter = bout.fighters.at(side);
        const double pace = fighter.blocking ? settings.blockingSpeed : settings.walkSpeed;
        const double wanted = fighter.isFree() && !bout.verdict ? fighter.orders.heading * pace : 0;
        const double change = settings.acceleration * kTickSeconds;
        fighter.speed = std::clamp(wanted, fighter.speed - change, fighter.speed + change);
        const double next = std::max(fighter.advance + (fighter.speed * kTickSeconds), kBodyRadius);
        gained.at(side) = std::max(next - fighter.advance, 0.0);
        fighter.advance = next;
    }
    // Each gives back its share of the ground that it just took, so neither can shove the other.
    const double overlap = settings.closestGap - bout.gap();
    const double total = gained[0] + gained[1];
    if (overlap > 0 && total > 0) {
        for (const std::size_t side : {kPlayer, kEnemy}) {
            bout.fighters.at(side).advance -= gained.at(side) * std::min(overlap / total, 1.0);
        }
    }
}

Outcome outcomeOf(const Bout& bout, std::size_t side) {
    const Fighter& target = bout.opponentOf(side);
    if (bout.gap() > bout.settings.reach) {
        return Outcome::Miss;
    }
    return target.blocking && target.stance == bout.fighters.at(side).stance ? Outcome::Blocked : Outcome::Hit;
}

/// Only now does the attack become something that the opponent has seen.
void record(Bout& bout, std::size_t side, Outcome outcome) {
    constexpr std::array kOutcomeNames{"miss", "blocked", "hit"};
    Fighter& attacker = bout.fighters.at(side);
    Fighter& target = bout.fighters.at(1 - side);
    const bool guessed = target.guess && target.guess->stance == attacker.stance;
    target.rightGuesses += guessed ? 1 : 0;
    ++attacker.attacksMade;
    attacker.attacks.push_back(attacker.stance);
    if (std::ssize(attacker.attacks) > bout.settings.memory) {
        attacker.attacks.erase(attacker.attacks.begin());
    }
    attacker.lastBlow = {attacker.stance, outcome, bout.tick};
    bout.events.push_back(Json::object({{"type", "attack"},
                                        {"entity", kSides.at(side)},
                                        {"stance", nameOf(attacker.stance)},
                                        {"outcome", kOutcomeNames.at(static_cast<std::size_t>(outcome))},
                                        {"guessed", guessed}}));
}

void land(Bout& bout, std::size_t side, Outcome outcome) {
    record(bout, side, outcome);
    if (outcome == Outcome::Blocked) {
        enter(bout.fighters.at(side), Phase::Parried);
    } else if (outcome == Outcome::Hit) {
        Fighter& target = bout.fighters.at(1 - side);
        target.health = std::max(target.health - bout.settings.damage, 0.0);
        target.speed = -bout.settings.knockback;
        target.blocking = false;
        target.orders.attack.reset();
        enter(target, Phase::Staggered);
    }
}

void endFightIfOver(Bout& bout) {
    const Verdict verdict = bout.checker();
    if (!verdict.knockout && bout.roundTicks < ticksIn(bout.settings.roundSeconds)) {
        return;
    }
    bout.verdict = verdict;
    bout.firstVerdict = bout.firstVerdict.value_or(verdict);
    for (Fighter& fighter : bout.fighters) {
        if (fighter.health <= 0) {
            enter(fighter, Phase::Down);
        }
    }
    if (verdict.winner) {
        ++bout.fighters.at(*verdict.winner).wins;
    }
    bout.events.push_back(Json::object({{"type", verdict.knockout ? "knockout" : "time_up"},
                                        {"winner", verdict.winner ? Json(kSides.at(*verdict.winner)) : Json()}}));
}

} // namespace

std::int64_t ticksIn(double seconds) {
    constexpr double kLongest = 1e9;
    return std::llround(std::clamp(seconds, 0.0, kLongest) * kTicksPerSecond);
}

std::optional<std::size_t> sideNamed(std::string_view id) {
    for (const std::size_t side : {kPlayer, kEnemy}) {
        if (kSides.at(side) == id) {
            return side;
        }
    }
    return std::nullopt;
}

void Bout::startRound() {
    ++round;
    roundTicks = 0;
    verdict.reset();
    for (Fighter& fighter : fighters) {
        const Stance drawn = kStances.at(random.below(kStances.size()));
        if (!fighter.takenOver) { // Keys that are still down go on counting.
            fighter.orders = {.stance = fighter.start.stance.value_or(drawn)};
        }
        fighter.orders.attack.reset();
        fighter.stance = fighter.nextStance = fighter.orders.stance;
        fighter.advance = fighter.start.advance;
        fighter.health = fighter.start.health;
        fighter.speed = 0;
        enter(fighter, Phase::Ready);
    }
}

void Bout::step() {
    ++tick;
    ++roundTicks;
    const std::array strikes{advancePhase(*this, fighters[0]), advancePhase(*this, fighters[1])};
    walk(*this);
    if (verdict) {
        if (round != settings.rounds && roundTicks - verdict->ticks >= ticksIn(settings.restSeconds)) {
            startRound();
            events.push_back(Json::object({{"type", "round"}, {"round", round}}));
        }
        return;
    }
    // Both blows are judged before either lands, so two on one tick both count.
    const std::array outcomes{outcomeOf(*this, 0), outcomeOf(*this, 1)};
    for (const std::size_t side : {kPlayer, kEnemy}) {
        if (strikes.at(side)) {
            land(*this, side, outcomes.at(side));
        }
    }
    endFightIfOver(*this);
}

void Bout::place(std::size_t side, double x) {
    const double furthest = settings.length - opponentOf(side).advance - settings.closestGap;
    fighters.at(side).advance = std::max(std::min(side == kPlayer ? x : settings.length - x, furthest), kBodyRadius);
}

double Bout::xOf(std::size_t side) const {
    return side == kPlayer ? fighters[kPlayer].advance : settings.length - fighters[kEnemy].advance;
}

double Bout::secondsLeft() const {
    return static_cast<double>(ticksIn(settings.roundSeconds) - (verdict ? verdict->ticks : roundTicks)) /
           kTicksPerSecond;
}

std::int64_t Bout::lengthOf(Phase phase) const {
    const auto atLeastOne = [](double seconds) { return std::max<std::int64_t>(ticksIn(seconds), 1); };
    switch (phase) {
    case Phase::ChangingStance: return atLeastOne(settings.stanceSeconds);
    case Phase::WindUp: return atLeastOne(settings.windUpSeconds);
    case Phase::Strike: return atLeastOne(settings.strikeSeconds);
    case Phase::Recovery: return atLeastOne(settings.recoverySeconds);
    case Phase::Parried: return atLeastOne(settings.parriedSeconds);
    case Phase::Staggered: return atLeastOne(settings.staggerSeconds);
    case Phase::Ready:
    case Phase::Down: break;
    }
    return 0;
}

Verdict Bout::checker() const {
    const double player = fighters[kPlayer].health;
    const double enemy = fighters[kEnemy].health;
    Verdict result{std::nullopt, player <= 0 || enemy <= 0, roundTicks};
    if (player != enemy) {
        result.winner = player > enemy ? kPlayer : kEnemy;
    }
    return result;
}

} // namespace copse::duel
