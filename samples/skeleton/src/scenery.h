#pragma once

#include "skeleton/src/crypt.h"

// Commands that change the crypt itself while it runs.

namespace copse::skeleton {

/// The id of the corpse that the `number`th `corpse` command makes.
std::string placedCorpseId(int number);

void addCorpse(Crypt& crypt, Vec2 position, Species species);

/// A wall is not built on anyone or anything, nor where the player comes back.
void setWall(Crypt& crypt, Mover& mover, Vec2 position, bool wall);

} // namespace copse::skeleton
