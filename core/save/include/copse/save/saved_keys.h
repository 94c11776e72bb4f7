#pragma once

// One key's bytes as JSON, and back.

#include <copse/json/json.h>
#include <copse/runtime/memory.h>
#include <copse/text_store.h>

namespace copse::detail {

inline constexpr std::int64_t kLastMoment = kLastClock + (2 * Duration(Duration::kMaxSeconds).units());

/// Of an agent, or a state field. A trigger that has been raised for the next tick is a list of two bools.
Json writeKey(const std::byte* address, const Type& type);
/// The texts of strings go into `texts`, unless that is null.
bool readKey(const Json& json, const Type& type, std::byte* address, TextStore* texts = nullptr);

// A group's cooldown is saved as what is left of it, and its event key as the events that no member has heard. Its
// members have the rest.
Json writeGroupKey(const std::byte* address, const Type& type, const GroupHeader& group);
bool readGroupKey(const Json& json, const Type& type, std::byte* address, const GroupHeader& group, TextStore* texts);

} // namespace copse::detail
