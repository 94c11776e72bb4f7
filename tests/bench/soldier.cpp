// The workload that is heavy on expressions, decorators and subtrees.

#include "crowds.h"

namespace copse::bench {
namespace {

constexpr const char* kSoldier = R"json({"copse": 1,
"blackboard": {
  "health": {"type": "float"}, "ammo": {"type": "int", "default": 6},
  "foe": {"type": "vec2"}, "post": {"type": "vec2", "default": [20, -10]}},
"root": {"type": "ReactiveSequence", "children": [
  {"type": "Perceive", "params": {"health": {"expr": "health"}, "foe": {"expr": "foe"}}},
  {"type": "ReactiveSelector", "children": [
    {"type": "Guard", "params": {"when": "health < 60 && length(foe) < 140"}, "children": [
      {"type": "Subtree", "params": {"tree": "move.bt.json"}, "args": {"speed": {"expr": "2 + health / 16"}}}]},
    {"type": "Guard", "params": {"when": "ammo > 0 && distance(foe, post) < 110"}, "children": [
      {"type": "Cooldown", "params": {"seconds": 0.1}, "children": [
        {"type": "Sequence", "children": [
          {"type": "Repeat", "params": {"count": 2}, "children": [
            {"type": "Shoot", "params": {"damage": {"expr": "ammo > 2 ? 10 : 5 + ammo"}}}]},
          {"type": "Set", "params": {"key": "ammo", "value": {"expr": "ammo - 1"}}}]}]}]},
    {"type": "Guard", "params": {"when": "ammo == 0"}, "children": [
      {"type": "Sequence", "children": [
        {"type": "Wait", "params": {"seconds": 0.05}},
        {"type": "Set", "params": {"key": "ammo", "value": 6}}]}]},
    {"type": "Subtree", "params": {"tree": "move.bt.json"}, "args": {"speed": 1}}]}]}})json";

constexpr const char* kMove = R"json({"copse": 1,
"blackboard": {"speed": {"type": "float", "scope": "param"}},
"root": {"type": "Sequence", "children": [
  {"type": "Invert", "children": [{"type": "Check", "params": {"when": "speed > 5"}}]},
  {"type": "Timeout", "params": {"seconds": 0.1}, "children": [
    {"type": "Stride", "params": {"length": {"expr": "speed * 1.5"}}}]}]}})json";

constexpr std::uint32_t kStride = 0;
constexpr std::uint32_t kShoot = 1;

class HandSoldier {
public:
    void tick(Npc& npc) {
        now_ += kFrame.units();
        const auto [health, foe] = perceive(npc);
        if (!mayGoOn(npc, Doing::Fleeing, health < 60 && length(foe) < 140) ||
            !move(npc, Doing::Fleeing, 2 + (health / 16))) {
            carryOn(npc, foe);
        }
    }

private:
    enum class Doing : std::uint8_t { Nothing, Fleeing, Firing, Reloading, Patrolling };

    void carryOn(Npc& npc, Vec2 foe) {
        if (mayGoOn(npc, Doing::Firing, ammo_ > 0 && distance(foe, post_) < 110) && fire(npc)) {
            return;
        }
        if (ammo_ == 0) {
            reload(npc);
        } else {
            move(npc, Doing::Patrolling, 1);
        }
    }

    void turnTo(Npc& npc, Doing next, Duration span = {}) {
        if (doing_ == Doing::Fleeing || doing_ == Doing::Patrolling) {
            halted(npc, kStride);
        }
        doing_ = next;
        until_ = now_ + span.units();
    }

    bool mayGoOn(Npc& npc, Doing what, bool isAllowed) {
        if (!isAllowed && doing_ == what) {
            turnTo(npc, Doing::Nothing);
        }
        return isAllowed;
    }

    bool move(Npc& npc, Doing what, double speed) {
        if (doing_ != what) {
            if (speed > 5) {
                return false;
            }
            turnTo(npc, what, 0.1);
            speed_ = speed;
        }
        actBy(npc, kStride, speed_ * 1.5);
        return mayGoOn(npc, what, now_ < until_);
    }

    bool fire(Npc& npc) {
        const bool isSecondShot = doing_ == Doing::Firing;
        if (!isSecondShot && now_ < readyAt_) {
            return false;
        }
        turnTo(npc, isSecondShot ? Doing::Nothing : Doing::Firing);
        actBy(npc, kShoot, ammo_ > 2 ? 10 : 5 + ammo_);
        if (isSecondShot) {
            --ammo_;
            readyAt_ = now_ + Duration(0.1).units();
        }
        return true;
    }

    void reload(Npc& npc) {
        if (doing_ != Doing::Reloading) {
            turnTo(npc, Doing::Reloading, 0.05);
        } else if (now_ >= until_) {
            ammo_ = 6;
            doing_ = Doing::Nothing;
        }
    }

    std::int64_t now_ = 0;
    std::int64_t until_ = 0;
    std::int64_t readyAt_ = 0;
    Vec2 post_{20, -10};
    double speed_ = 0;
    std::int32_t ammo_ = 6;
    Doing doing_ = Doing::Nothing;
};

} // namespace

Workload soldierWorkload(std::size_t agents) {
    Registry<Npc> registry;
    auto senses = registry.action("Perceive");
    senses.onTick([health = senses.output<double>("health"), foe = senses.output<Vec2>("foe")](Npc& npc, Call call) {
        const Percept percept = perceive(npc);
        call.set(health, percept.health);
        call.set(foe, percept.foe);
    });
    auto shoot = registry.action("Shoot");
    shoot.onTick(
        [damage = shoot.required<double>("damage")](Npc& npc, Call call) { actBy(npc, kShoot, call.get(damage)); });
    auto stride = registry.action("Stride");
    stride.onTick([length = stride.required<double>("length")](Npc& npc, Call call) {
        actBy(npc, kStride, call.get(length));
        return Status::Running;
    });
    stride.onHalt([](Npc& npc) { halted(npc, kStride); });
    return makeWorkload<HandSoldier, true>("soldier", agents,
                                           treeFrom(registry, {{"main.bt.json", kSoldier}, {"move.bt.json", kMove}}));
}

} // namespace copse::bench
