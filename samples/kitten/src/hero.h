#pragma once

#include "kitten/src/village.h"

#include <copse/sim/world.h>

namespace copse::kitten {

/// Obeys `walk`, `move` and `step`.
void commandHero(Village& village, const Json& command);

void stepHero(Village& village);

Json::Array commandsForKeys(const sim::HeldKeys& before, const sim::HeldKeys& now);

} // namespace copse::kitten
