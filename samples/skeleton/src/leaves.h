#pragma once

#include "skeleton/src/crypt.h"

#include <copse/registry.h>

namespace copse::skeleton {

/// What a skeleton's nodes work on.
struct Self {
    Crypt& crypt;
    Mover& mover;
    Skeleton& body;
};

Registry<Self> makeRegistry();

} // namespace copse::skeleton
