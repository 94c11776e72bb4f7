#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace copse {

/// Nothing unless all of the text is such a number.
template <class Number>
[[nodiscard]] std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Some standard libraries have no `from_chars` for it.
template <>
[[nodiscard]] std::optional<double> parseNumber<double>(std::string_view text);

} // namespace copse
