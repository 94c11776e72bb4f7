#pragma once

// Blackboard values as files write them.

#include <copse/base/messages.h>
#include <copse/json/json.h>
#include <copse/value.h>

namespace copse {

/// Reads a literal as files write it. `subject` names what it is for in the error.
[[nodiscard]] std::optional<Value> readLiteral(const Json& literal, const Type& type, std::string_view subject,
                                               ProblemSink& sink);
[[nodiscard]] std::optional<Value> readQuietly(const Json& literal, const Type& type);
[[nodiscard]] Json writeLiteral(const Value& value, const Type& type);

} // namespace copse
