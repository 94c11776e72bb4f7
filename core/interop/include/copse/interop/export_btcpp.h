#pragma once

#include <copse/load.h>

namespace copse::interop {

/// Checks a tree, and gives it and its subtrees as BehaviorTree.CPP 4 XML. A warning names each thing that the format
/// cannot say.
[[nodiscard]] Result<std::string> exportBtcpp(const std::string& path, const Sources& sources = diskSources());

} // namespace copse::interop
