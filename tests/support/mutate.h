#pragma once

#include <copse/json/json.h>
#include <copse/random.h>

namespace copse::test {

/// A copy with one value, somewhere in it, replaced by one that is plausible or absurd, or with one list cut or
/// shuffled.
Json mutated(const Json& json, Random& random);

} // namespace copse::test
