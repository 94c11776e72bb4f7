#pragma once

#include "correspondence.h"

#include <copse/base/messages.h>

namespace copse::detail {

/// If so, a key that is still at its default takes the new one, so that tuning a default has an effect.
bool hasNewDefault(const KeyInfo& key, const KeyInfo& later);

/// Gives a fresh agent of the later tree the keys of an agent of the former, and warns of each value that is lost.
void moveKeys(const Correspondence& same, const Memory& from, std::byte* to, Group* group, ProblemSink& sink);

/// Names the keys that were at their default, and lose that value. Whoever reloads a tree has just asked for that, but
/// in a save the value may have been earned.
void warnOfLostDefaults(const Correspondence& same, const Memory& from, ProblemSink& sink);

} // namespace copse::detail
