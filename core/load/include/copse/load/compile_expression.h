#pragma once

#include <copse/base/messages.h>
#include <copse/load/declarations.h>
#include <copse/runtime/expression.h>

#include <optional>
#include <string_view>

namespace copse::detail {

/// What the names in a file's expressions can mean.
struct Vocabulary {
    const Keys* keys = nullptr;
    const Table<Type>* types = nullptr;
};

/// Type-checks and compiles an expression that must give `type`. A problem is reported at `place`, about `subject`.
std::optional<Expression> compileExpression(std::string_view text, const Type& type, const Vocabulary& vocabulary,
                                            std::string_view subject, Place place, ProblemSink& sink);

/// The name, if the expression is nothing but one.
std::optional<std::string_view> bareName(std::string_view text);

/// Inside an expression a trigger is a bool.
Type readAs(const Type& type);

} // namespace copse::detail
