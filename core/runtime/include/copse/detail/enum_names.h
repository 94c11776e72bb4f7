#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace copse::detail {

/// How many values, from 0 up, are searched for names.
inline constexpr std::int32_t kNamedEnumValues = 128;

/// Empty if the enum has no such value. C++20 tells the name only in a function's signature: it ends in `Mood::Calm`,
/// or in a cast such as `(Mood)5`.
template <class Enum, Enum Value>
consteval auto nameOfEnumValue() {
#ifdef _MSC_VER
    std::string_view signature = __FUNCSIG__;
#else
    std::string_view signature = static_cast<const char*>(__PRETTY_FUNCTION__);
#endif
    signature = signature.substr(0, signature.find_last_of("]>"));
    const std::string_view word = signature.substr(signature.find_last_of(":), ") + 1);
    return word.front() >= '0' && word.front() <= '9' ? std::string_view() : word;
}

/// The names, each followed by a comma. They are copied so that the signatures stay out of the game's binary.
template <class Enum, std::int32_t... Numbers>
consteval auto joinEnumNames(std::integer_sequence<std::int32_t, Numbers...> /*numbers*/) {
    constexpr std::array kNames{nameOfEnumValue<Enum, std::bit_cast<Enum>(Numbers)>()...};
    std::array<char, (kNames.size() + ... + kNames[Numbers].size())> text{};
    auto next = text.begin();
    for (const std::string_view name : kNames) {
        next = std::ranges::copy(name, next).out;
        *next++ = ',';
    }
    return text;
}

/// The names of a C++ enum's values by number, such as "Calm,,Cross," for one that has no value 1.
template <class Enum>
std::string_view enumNamesOf() {
    static constexpr auto kText = joinEnumNames<Enum>(std::make_integer_sequence<std::int32_t, kNamedEnumValues>());
    return {kText.data(), kText.size()};
}

} // namespace copse::detail
