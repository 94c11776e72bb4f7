#pragma once

// What files and people call the parts of a tree.

#include <array>
#include <string>
#include <string_view>

namespace copse {

// As files spell them, in the order of their enums.
inline constexpr std::array<std::string_view, 4> kKindNames{"composite", "decorator", "condition", "action"};
inline constexpr std::array<std::string_view, 4> kScopeNames{"agent", "local", "param", "group"};
inline constexpr std::array<std::string_view, 3> kDirectionNames{"in", "out", "inout"};

/// In front of a built-in's name, reaches it even where a game's type of that name hides it.
inline constexpr std::string_view kBuiltinPrefix = "copse.";

[[nodiscard]] std::string_view withoutBuiltinPrefix(std::string_view type);

/// "ReactiveSelector" as "Reactive Selector", and "haltFirst" as "Halt First".
[[nodiscard]] std::string wordsOf(std::string_view identifier);
/// A node's name, or else its type in words.
[[nodiscard]] std::string nodeTitle(std::string_view name, std::string_view type);

} // namespace copse
