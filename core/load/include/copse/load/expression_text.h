#pragma once

// What an editor asks about the text of an expression.

#include <copse/program.h>

namespace copse {

/// Whether expressions can name a key that is called this.
[[nodiscard]] bool isKeyName(std::string_view name);

/// The words of an expression that may be keys, as views into it: not functions, members or what is in quotes.
/// It makes what it can of an expression that is wrong.
[[nodiscard]] std::vector<std::string_view> namesIn(std::string_view expression);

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
