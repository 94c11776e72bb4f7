#pragma once

#include "skeleton/src/crypt.h"

#include <copse/sim/world.h>

namespace copse::skeleton {

/// Puts the player somewhere, bringing them in if they are away.
void placePlayer(Crypt& crypt, Vec2 position);

/// Obeys `walk`, `move` or `strike`.
void commandPlayer(Crypt& crypt, Mover& mover, const Json& command);

/// One tick of walking, dropping crumbs, and coming back after a fall.
void stepPlayer(Crypt& crypt);

/// Takes a player with no health out of play for a while.
void checkPlayerFell(Crypt& crypt);

Json::Array commandsForKeys(const sim::HeldKeys& before, const sim::HeldKeys& now);

} // namespace copse::skeleton
