#pragma once

// What a tool needs to edit trees. A game that only runs them needs none of it.

#include <copse/program.h>
#include <copse/tools/document.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace copse {

/// Reads a node and all below it, as a tree file writes them. Ids that are left out are derived.
[[nodiscard]] Result<Node> readBranch(const Json& json, const std::string& file);
[[nodiscard]] Json writeBranch(const Node& node);

// As files spell them, in the order of their enums.
inline constexpr std::array<std::string_view, 4> kKindNames{"composite", "decorator", "condition", "action"};
inline constexpr std::array<std::string_view, 4> kScopeNames{"agent", "local", "param", "group"};
inline constexpr std::array<std::string_view, 3> kDirectionNames{"in", "out", "inout"};

/// Indented text, with members in their present order.
[[nodiscard]] std::string writeJson(const Json& json);

[[nodiscard]] const std::vector<NodeType>& builtinNodeTypes();

/// Whether expressions can name a key that is called this.
[[nodiscard]] bool isKeyName(std::string_view name);

/// The words of an expression that may be keys, as views into it: not functions, members or what is in quotes.
/// It makes what it can of an expression that is wrong.
[[nodiscard]] std::vector<std::string_view> namesIn(std::string_view expression);

// The codes of TreeAnalysis::advice.
inline constexpr std::string_view kUnreachable = "unreachable";
inline constexpr std::string_view kConstantCondition = "constant-condition";
inline constexpr std::string_view kCheckedOnce = "checked-once";
inline constexpr std::string_view kKeyNeverWritten = "key-never-written";
inline constexpr std::string_view kKeyUnused = "key-unused";
inline constexpr std::array kAdviceCodes{kUnreachable, kConstantCondition, kCheckedOnce, kKeyNeverWritten, kKeyUnused};

struct ExpressionFunction {
    std::string_view name;
    std::string_view usage;
};

[[nodiscard]] std::vector<ExpressionFunction> expressionFunctions();

/// Why an expression cannot give a `type`, if it cannot. `types` are the enums and handles that it may name.
[[nodiscard]] std::optional<std::string> findExpressionError(std::string_view expression, const Type& type,
                                                             const std::vector<KeyInfo>& keys,
                                                             const std::vector<Type>& types);

} // namespace copse
