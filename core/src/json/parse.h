#pragma once

#include <copse/tools/json.h>
#include <copse/tools/reading.h>

namespace copse::detail {

/// parseJson with no limit on size, for what a game has chosen to write.
std::optional<JsonFile> parseAnySize(std::string_view bytes, ProblemSink& sink);

/// A member of an object as it was parsed, and so is sorted. Null if there is none.
const Json* findInParsed(const Json& object, std::string_view key);

/// For text that Copse has just written.
Json parseOwn(std::string_view text);

} // namespace copse::detail
