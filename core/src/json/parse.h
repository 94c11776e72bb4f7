#pragma once

#include <copse/json.h>
#include <copse/tools/reading.h>

namespace copse::detail {

/// parseJson with no limit on size, for what a game has chosen to write.
std::optional<JsonFile> parseAnySize(std::string_view bytes, ProblemSink& sink);

/// For text that Copse has just written.
Json parseOwn(std::string_view text);

} // namespace copse::detail
