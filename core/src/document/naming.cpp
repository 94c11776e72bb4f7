#include <copse/tools/document.h>

#include "base/text.h"

#include <algorithm>

namespace copse {

std::string overLimit(std::string_view subject, std::string_view limit) {
    return std::string(subject).append(" over the limit of ").append(limit);
}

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

std::string nodeTitle(const NodeFields& node) {
    return node.name.empty() ? wordsOf(node.type) : node.name;
}

std::string idStemOf(std::string_view type) {
    std::string stem = detail::lowercase(type);
    std::erase_if(stem, [](char letter) { return letter == '/' || letter == ':'; });
    return stem + '-';
}

} // namespace copse
