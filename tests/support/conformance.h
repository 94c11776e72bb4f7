#pragma once

// The cases in schemas/conformance/. Each has `about`, `tree`, `script`, `expect` and, for subtrees, `files`.

#include "support/files.h"

#include <copse/json/json.h>
#include <copse/node_type.h>

#include <map>

namespace copse::test {

/// Adds a row for each, with its file in the column `path`.
void addConformanceRows();

/// Gives the path of the main tree.
std::string writeTrees(const Json& conformanceCase, Scratch& scratch);
std::string exportOf(const Json& conformanceCase);
std::map<std::string, NodeKind> gameTypesOf(const Json& conformanceCase);

/// S, F or R: what a script has a leaf give on a tick.
char letterFor(const Json& script, const std::string& path, const std::string& type, std::int64_t tick);

} // namespace copse::test
