#pragma once

#include <string>
#include <string_view>

namespace copse::detail {

/// A file's text as UTF-8 with no byte order mark. It views `bytes`, or `storage` if they had to be converted.
/// Broken UTF-16 becomes a byte that is never valid UTF-8, so that the parser reports its place.
std::string_view toUtf8(std::string_view bytes, std::string& storage);

/// Puts U+FFFD in place of whatever is not a character.
std::string repairUtf8(std::string_view text);

/// `appendJsonString` of the repaired text.
void appendUtf8JsonString(std::string& out, std::string_view text);

} // namespace copse::detail
