#include <copse/node_type.h>
#include <copse/tools/editing.h>

#include <algorithm>
#include <array>

namespace copse {

Arity Arity::of(NodeKind kind) {
    switch (kind) {
    case NodeKind::Composite: return {1, kAny};
    case NodeKind::Decorator: return {1, 1};
    default: return {0, 0};
    }
}

std::string Arity::text() const {
    if (max == 0) {
        return "no children";
    }
    const std::string least = min == 1 ? "one child" : std::to_string(min) + " children";
    if (max == kAny) {
        return "at least " + least;
    }
    return min == max ? "exactly " + least : std::to_string(min) + " or " + std::to_string(max) + " children";
}

const ParamType* NodeType::findParam(std::string_view paramName) const {
    const auto found = std::ranges::find(params, paramName, &ParamType::name);
    return found != params.end() ? &*found : nullptr;
}

std::string_view nameOf(NodeKind kind) {
    static constexpr std::array<std::string_view, 4> kNames{"composite", "decorator", "condition", "action"};
    return kNames[static_cast<std::size_t>(kind)];
}

std::string wordsOf(std::string_view identifier) {
    if (identifier.starts_with(kBuiltinPrefix)) {
        identifier.remove_prefix(kBuiltinPrefix.size());
    }
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string words;
    for (const char letter : identifier) {
        if (letter >= 'A' && letter <= 'Z' && !words.empty() && isLower(words.back())) {
            words += ' ';
        }
        words += words.empty() && isLower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    std::ranges::replace(words, '_', ' ');
    return words;
}

} // namespace copse
