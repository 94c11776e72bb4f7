#pragma once

#include "support/files.h"

namespace copse::test {

/// Writes a tree that runs every built-in over and over, with expressions for parameters, some of which fail. Its
/// leaves are a game's action `Work`. Gives the path.
std::string writeTreeOfEveryBuiltin(Scratch& scratch);

} // namespace copse::test
