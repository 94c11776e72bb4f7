#pragma once

#include <copse/base/messages.h>
#include <copse/json/json.h>

#include <span>

namespace copse {

struct JsonFile {
    Json value;
    std::optional<Place> firstComment;
};

/// Parses UTF-8, or UTF-16 with a byte order mark. Members come out sorted by key. A duplicate key is an error that
/// still gives a value, so that callers can go on to find the file's other problems.
[[nodiscard]] std::optional<JsonFile> parseJson(std::string_view bytes, ProblemSink& sink);

/// The same, for a caller that has no use for the reason.
[[nodiscard]] std::optional<Json> parseQuietly(std::string_view bytes);

/// `parseJson` with no limit on size, for what a game has chosen to write.
[[nodiscard]] std::optional<JsonFile> parseAnySize(std::string_view bytes, ProblemSink& sink);

/// The first member of the outermost object that has one of these keys. What follows it is not read.
[[nodiscard]] std::optional<JsonMember> parseUntilMember(std::string_view bytes,
                                                         std::span<const std::string_view> keys);

} // namespace copse
