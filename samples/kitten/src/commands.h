#pragma once

#include "kitten/src/village.h"

namespace copse::kitten {

/// Obeys a command from a script, the mouse or the keyboard. One that makes no sense does nothing.
void applyCommand(Village& village, const Json& command);

} // namespace copse::kitten
