#pragma once

#include "duel/src/stance.h"

#include <span>

namespace copse::duel {

/// How likely the next attack is to come in each stance.
struct Forecast {
    std::array<double, 3> probabilities{1.0 / 3, 1.0 / 3, 1.0 / 3};

    [[nodiscard]] double of(Stance stance) const { return probabilities.at(indexOf(stance)); }
    /// `onTie` wins a tie that it is part of.
    [[nodiscard]] Stance likeliest(Stance onTie) const;
    [[nodiscard]] Stance unlikeliest(Stance onTie) const;
};

struct Predictor {
    /// The longest run of attacks that is matched. The last three settle any repeating pattern of four.
    std::int32_t depth = 3;
    /// What an attack still counts for after each later one, so that a change of habit is noticed.
    double retention = 0.95;
    /// How many matches of a run it takes to weigh as much as all that shorter runs say.
    double caution = 1;

    /// Looks at what followed the latest attacks whenever they were seen before. `attacks` has the oldest first.
    [[nodiscard]] Forecast forecast(std::span<const Stance> attacks) const;
};

} // namespace copse::duel
