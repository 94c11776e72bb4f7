#pragma once

// A value whose key has another type now.

#include <copse/base/messages.h>
#include <copse/value.h>

namespace copse::detail {

/// The value of type `to` that stands for it best, if any does. A float is rounded to an int, and an enum goes by name.
[[nodiscard]] std::optional<Value> nearestValue(const Value& value, const Type& from, const Type& to);

/// The same, with a warning about the key unless nothing is lost.
[[nodiscard]] std::optional<Value> carryValue(const Value& value, const Type& from, const Type& to,
                                              std::string_view key, ProblemSink& sink);

} // namespace copse::detail
