#pragma once

#include <copse/json/json.h>

namespace copse::editor {

/// A list of earlier names, after one more rename.
Json withFormerName(const Json& formerly, const std::string& from, const std::string& to);

/// Lists the old name under the declaration's `formerly`, so that saves and hot reloads carry values over.
void noteRename(Json& declaration, const std::string& from, const std::string& to);

} // namespace copse::editor
