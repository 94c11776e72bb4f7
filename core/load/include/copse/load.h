#pragma once

#include <copse/files.h>
#include <copse/program.h>
#include <copse/registry.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace copse {

/// Where a tree, its subtrees and its node files come from.
struct Sources {
    /// Give this to load from memory or an asset system, as in `Sources{.read = myRead}`. Paths are only text: a
    /// subtree's is its caller's folder and its name, with any "." and ".." followed.
    std::function<Result<std::string>(const std::string& path)> read = readFile;

    // Internal: the rest is for Copse's own tools.

    /// Asked first for each tree, so that an editor can run unsaved work. Null means: read the file.
    std::function<std::shared_ptr<const Document>(const std::string& path)> openDocument{};
    /// The path by which a program knows a tree that is inside an export. Without this, it is the tree's name there.
    std::function<std::string(const std::string& name)> pathInExport{};
    /// Null if paths are only text.
    const detail::PathRules* paths = nullptr;
};

/// The files on the disk.
[[nodiscard]] inline Sources diskSources() {
    return {.paths = &detail::kDiskPaths};
}

/// Sources that have these bytes at `path`, and nothing else. They view the bytes.
[[nodiscard]] Sources sourcesHolding(std::string_view bytes, const std::string& path);

/// Checks and compiles a tree. Prefer `load`, which keeps the context type.
[[nodiscard]] Result<Program> compile(const std::string& path, const RegistryBase& registry,
                                      const Sources& sources = diskSources());

/// Loads an export, or a tree file with its subtrees and node files, and binds it to the game's nodes.
template <class Context>
[[nodiscard]] Result<Tree<Context>> load(const std::string& path, const Registry<Context>& registry,
                                         const Sources& sources = diskSources()) {
    Result<Program> program = compile(path, registry, sources);
    if (!program) {
        return {std::nullopt, std::move(program.problems)};
    }
    return {Tree<Context>(std::move(*program)), std::move(program.problems)};
}

/// Loads an export from memory, or a tree that refers to no other file. `name` stands for it in messages.
template <class Context>
[[nodiscard]] Result<Tree<Context>> loadBytes(std::string_view bytes, const Registry<Context>& registry,
                                              const std::string& name = "tree") {
    return load(name, registry, sourcesHolding(bytes, name));
}

} // namespace copse
