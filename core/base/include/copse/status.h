#pragma once

#include <cstdint>
#include <string_view>

namespace copse {

enum class Status : std::uint8_t { Failure, Success, Running };

[[nodiscard]] std::string_view nameOf(Status status);

} // namespace copse
