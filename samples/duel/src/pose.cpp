#include "duel/src/pose.h"

#include <copse/nav/geometry.h>

#include <algorithm>

namespace copse::duel {
namespace {

using ByStance = std::array<Pose, 3>;

constexpr Vec2 kLungeFoot{0.85, 0};
constexpr ByStance kOnGuard{
    {{{0, 1.0}, 2, {0.42, 1.9}, 52}, {{0, 0.93}, 6, {0.48, 1.28}, 18}, {{0, 0.78}, 15, {0.5, 0.88}, -24}}};
constexpr ByStance kBlocking{
    {{{-0.04, 0.98}, -4, {0.5, 1.68}, 96}, {{-0.04, 0.9}, 0, {0.55, 1.0}, 88}, {{-0.04, 0.74}, 12, {0.58, 1.12}, -78}}};
constexpr ByStance kDrawnBack{{{{-0.12, 1.02}, -14, {-0.2, 2.3}, 152},
                               {{-0.14, 0.93}, -12, {-0.55, 1.35}, 4},
                               {{-0.12, 0.74}, 8, {-0.4, 0.95}, -152}}};
constexpr ByStance kExtended{{{{0.3, 0.92}, 18, {1.1, 1.82}, 6, kLungeFoot},
                              {{0.32, 0.84}, 22, {1.15, 1.33}, 0, kLungeFoot},
                              {{0.32, 0.62}, 34, {1.15, 0.78}, -8, kLungeFoot}}};
constexpr Pose kThrownBack{{-0.1, 0.95}, -20, {-0.1, 2.1}, 128, {0.55, 0}};
constexpr Pose kReeling{{-0.12, 0.9}, -28, {0.1, 1.15}, -35, {0.45, 0.16}};
constexpr Pose kFallen{{0.35, 0.18}, -86, {0.1, 0.12}, 3, {1.25, 0.02}, {1.05, 0.02}};
constexpr Pose kTriumphant{{0, 1.06}, -4, {0.5, 2.0}, 48, {0.28, 0}, {-0.28, 0}};

/// Eases from one pose to the other as `progress` goes from 0 to 1.
Pose blend(const Pose& from, const Pose& to, double progress) {
    const double part = std::clamp(progress, 0.0, 1.0);
    const double eased = part * part * (3 - (2 * part));
    const auto mix = [eased](auto start, auto end) { return start + ((end - start) * eased); };
    return {mix(from.hip, to.hip),     mix(from.lean, to.lean),           mix(from.hand, to.hand),
            mix(from.blade, to.blade), mix(from.frontFoot, to.frontFoot), mix(from.backFoot, to.backFoot)};
}

/// Slides forward if there is no room behind, so that the head stays in the picture.
Pose fallenPose(const Fighter& fighter) {
    Pose pose = kFallen;
    for (Vec2* point : {&pose.hip, &pose.hand, &pose.frontFoot, &pose.backFoot}) {
        point->x += std::max(1.1 - fighter.advance, 0.0);
    }
    return pose;
}

Pose swordPose(const Bout& bout, const Fighter& fighter) {
    constexpr double kFallTicks = 30;
    const std::size_t stance = indexOf(fighter.stance);
    const auto ticks = static_cast<double>(fighter.phaseTicks);
    const double progress = ticks / std::max(static_cast<double>(bout.lengthOf(fighter.phase)), 1.0);
    const Pose& onGuard = kOnGuard.at(stance);
    switch (fighter.phase) {
    case Phase::Ready: return blend(onGuard, kBlocking.at(stance), fighter.blocking ? ticks / 4 : 0);
    case Phase::ChangingStance: return blend(onGuard, kOnGuard.at(indexOf(fighter.nextStance)), progress);
    case Phase::WindUp: return blend(onGuard, kDrawnBack.at(stance), progress * 1.4);
    case Phase::Strike: return swingPose(fighter.stance, progress);
    case Phase::Recovery: return blend(kExtended.at(stance), onGuard, (progress - 0.3) / 0.7);
    case Phase::Parried:
        return blend(blend(swingPose(fighter.stance, 0.75), kThrownBack, progress * 4), onGuard, (progress * 3) - 2);
    case Phase::Staggered: return blend(kReeling, onGuard, (progress * 2) - 1);
    case Phase::Down: return blend(kReeling, fallenPose(fighter), ticks / kFallTicks);
    }
    return onGuard;
}

} // namespace

double heightOf(Stance stance) {
    constexpr std::array kHeights{1.95, 1.33, 0.65};
    return kHeights.at(indexOf(stance));
}

Pose swingPose(Stance stance, double progress) {
    return blend(kDrawnBack.at(indexOf(stance)), kExtended.at(indexOf(stance)), progress);
}

Pose poseOf(const Bout& bout, std::size_t side) {
    const Fighter& fighter = bout.fighters.at(side);
    Pose pose = swordPose(bout, fighter);
    if (fighter.isFree()) {
        // The feet keep time with the ground covered, so they never slide.
        const Vec2 stride = nav::direction(fighter.advance * 400);
        const double effort = std::min(std::abs(fighter.speed), 1.0);
        pose.frontFoot = pose.frontFoot + (Vec2{stride.y * 0.14, std::max(stride.x, 0.0) * 0.1} * effort);
        pose.backFoot = pose.backFoot + (Vec2{stride.y * -0.14, std::max(-stride.x, 0.0) * 0.1} * effort);
        const double breath = nav::direction(static_cast<double>((bout.tick * 5) + (side == kEnemy ? 140 : 0))).y;
        pose.hip.y += breath * 0.015;
        pose.hand.y += breath * 0.025;
    }
    if (bout.verdict && bout.verdict->winner == side) {
        pose = blend(pose, kTriumphant, static_cast<double>(bout.roundTicks - bout.verdict->ticks - 30) / 25);
    }
    return pose;
}

} // namespace copse::duel
