#pragma once

#include "duel/src/bout.h"

#include <copse/registry.h>

namespace copse::duel {

/// What a fighter's tree is ticked with.
struct Self {
    Bout& bout;
    std::size_t side;

    [[nodiscard]] Fighter& body() const { return bout.fighters.at(side); }
    [[nodiscard]] const Fighter& opponent() const { return bout.opponentOf(side); }
};

/// No leaf reads the opponent's orders or stance: all that a tree can learn of stances is the attacks already struck.
[[nodiscard]] Registry<Self> makeRegistry();

} // namespace copse::duel
