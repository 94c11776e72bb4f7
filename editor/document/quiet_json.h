#pragma once

#include <copse/json.h>
#include <copse/tools/reading.h>

namespace copse::editor {

/// For text whose faults nobody needs to hear of. Gives nothing if it is not JSON.
inline std::optional<Json> parseQuietly(std::string_view bytes) {
    Problems irrelevant;
    ProblemSink sink(irrelevant, {});
    std::optional<JsonFile> file = parseJson(bytes, sink);
    return file ? std::optional(std::move(file->value)) : std::nullopt;
}

} // namespace copse::editor
