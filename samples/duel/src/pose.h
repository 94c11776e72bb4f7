#pragma once

#include "duel/src/bout.h"

#include <copse/value.h>

namespace copse::duel {

/// How a fighter holds itself. Points are from the floor below its centre: x towards the opponent, and y up.
struct Pose {
    Vec2 hip;
    double lean = 0; ///< Degrees towards the opponent.
    Vec2 hand;
    double blade = 0; ///< Degrees up from level.
    Vec2 frontFoot{0.4, 0};
    Vec2 backFoot{-0.42, 0};
};

/// The height at which a blow in this stance arrives.
[[nodiscard]] double heightOf(Stance stance);

/// The pose that far, from 0 to 1, through a strike.
[[nodiscard]] Pose swingPose(Stance stance, double progress);

[[nodiscard]] Pose poseOf(const Bout& bout, std::size_t side);

} // namespace copse::duel
