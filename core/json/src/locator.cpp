#include "locator.h"

#include <copse/base/text.h>

#include <algorithm>
#include <cstring>

namespace copse {
namespace {

/// Most of a deep tree's file is indentation, so that is passed in strides.
constexpr std::string_view kIndent = "    ";

bool startsIndent(std::string_view text) {
    return text.size() > kIndent.size() && std::memcmp(text.data(), kIndent.data(), kIndent.size()) == 0;
}

} // namespace

const char* skipIndent(const char* at, const char* end) {
    while (startsIndent({at, end})) {
        at += kIndent.size();
    }
    return at;
}

Place Locator::placeAt(std::size_t offset) {
    Place place = place_;
    std::size_t at = counted_;
    for (const std::size_t end = std::min(offset, text_.size()); at < end; ++at) {
        for (; startsIndent({&text_[at], end - at}); at += kIndent.size()) {
            place.column += std::uint32_t{kIndent.size()};
        }
        const char byte = text_[at];
        if (byte == '\n' || (byte == '\r' && text_.substr(at, 2) != "\r\n")) {
            place = {place.line + 1, 1};
        } else if (!detail::isContinuationByte(byte)) {
            ++place.column;
        }
    }
    counted_ = at;
    place_ = place;
    return place;
}

std::size_t Locator::nextToken() {
    std::size_t at = tokenEnd_;
    lastComma_.reset();
    while (at < text_.size()) {
        const char byte = text_[at];
        if (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n' || byte == ':') {
            at += startsIndent(text_.substr(at)) ? kIndent.size() : 1;
        } else if (byte == ',') {
            lastComma_ = at++;
        } else if (text_.substr(at, 2) == "//" || text_.substr(at, 2) == "/*") {
            at = skipComment(at);
        } else {
            return at;
        }
    }
    return text_.size();
}

std::size_t Locator::skipComment(std::size_t at) {
    firstComment_ = firstComment_.value_or(at);
    if (text_[at + 1] == '/') {
        return text_.find_first_of("\r\n", at);
    }
    const std::size_t end = text_.find("*/", at + 2);
    return end == std::string_view::npos ? end : end + 2;
}

} // namespace copse
