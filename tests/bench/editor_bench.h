#pragma once

#include <copse/json.h>

namespace copse::bench {

/// Times the real editor, offscreen, on a tree of 10,000 nodes that a world is running. All figures are milliseconds.
Json measureEditor();

} // namespace copse::bench
