#pragma once

#include <copse/value.h>

#include <optional>
#include <string>

namespace copse {

[[nodiscard]] Value zeroValue(const Type& type);

/// The value as `type` holds it (an int widens to a float), or nothing if it does not fit.
[[nodiscard]] std::optional<Value> convertValue(const Value& value, const Type& type);

/// "an int", "a vec2", for messages.
[[nodiscard]] std::string withArticle(const Type& type);

} // namespace copse
