#pragma once

#include <string>

namespace copse::detail {

/// How `file` would name `target`, with forward slashes. It goes by the paths alone, and looks at no file.
std::string pathFrom(const std::string& file, const std::string& target);

} // namespace copse::detail
