#pragma once

#include <copse/json/json.h>
#include <copse/node_type.h>

namespace copse {

/// Checks a node file and gives the types that it declares.
[[nodiscard]] Result<std::vector<NodeType>> readNodeFile(std::string_view bytes, const std::string& file);
/// The same for one that has been parsed.
[[nodiscard]] Result<std::vector<NodeType>> readNodeTypes(const Json& parsed, const std::string& file);

} // namespace copse
