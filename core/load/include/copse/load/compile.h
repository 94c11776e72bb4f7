#pragma once

// Ways to compile a tree that only Copse itself needs.

#include <copse/json/json.h>
#include <copse/load.h>

namespace copse {

/// Compiles a tree or an export for a tool to look at. Its game nodes are taken as declared, and only fail.
[[nodiscard]] Result<Program> compileWithoutGame(const std::string& path, const Sources& sources = diskSources());

/// Compiles an export that has been parsed already. It reads no file; `path` stands for it in messages.
[[nodiscard]] Result<Program> compileExport(const Json& exported, const std::string& path, const RegistryBase& registry,
                                            const decltype(Sources::pathInExport)& pathInExport = {});

} // namespace copse
