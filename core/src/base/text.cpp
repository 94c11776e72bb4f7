#include "base/text.h"

namespace copse::detail {

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    const std::size_t first = text.find_first_not_of(kSpace);
    return first == std::string_view::npos ? ""
                                           : std::string(text.substr(first, text.find_last_not_of(kSpace) - first + 1));
}

void appendJsonString(std::string& out, std::string_view text) {
    constexpr std::string_view kEscaped = "\"\\\n\r\t\b\f";
    constexpr std::string_view kEscapes = "\"\\nrtbf";
    constexpr std::string_view kHex = "0123456789abcdef";
    out += '"';
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= ' ' && letter != '"' && letter != '\\') {
            out += letter;
        } else if (const std::size_t escape = kEscaped.find(letter); escape != std::string_view::npos) {
            out += {'\\', kEscapes[escape]};
        } else {
            out += {'\\', 'u', '0', '0', kHex[byte >> 4U], kHex[byte & 0xfU]};
        }
    }
    out += '"';
}

} // namespace copse::detail
