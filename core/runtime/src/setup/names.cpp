#include <copse/runtime/names.h>

#include <algorithm>

namespace copse {

std::string_view withoutBuiltinPrefix(std::string_view type) {
    return type.substr(type.starts_with(kBuiltinPrefix) ? kBuiltinPrefix.size() : 0);
}

std::string wordsOf(std::string_view identifier) {
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string words;
    for (const char letter : withoutBuiltinPrefix(identifier)) {
        if (letter >= 'A' && letter <= 'Z' && !words.empty() && isLower(words.back())) {
            words += ' ';
        }
        words += words.empty() && isLower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::string nodeTitle(std::string_view name, std::string_view type) {
    return name.empty() ? wordsOf(type) : std::string(name);
}

} // namespace copse
