#pragma once

// Values as a running game can hold them, which is more than a tree file can say.

#include <copse/json/json.h>
#include <copse/value.h>

namespace copse::detail {

/// A literal, except that a float can be "nan", "inf", "-inf" or "-0", an enum that is out of range is its number, and
/// a string that is not UTF-8 is a list of bytes.
Json writeExact(const Value& value, const Type& type);
std::optional<Value> readExact(const Json& json, const Type& type);

/// 64 bits are written as a decimal string, since many JSON readers would round a number.
std::optional<std::uint64_t> readWide(const Json& json);

} // namespace copse::detail
