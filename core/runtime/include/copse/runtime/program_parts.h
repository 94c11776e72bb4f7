// What a debugger needs to know of a compiled tree, and a game does not.
#pragma once

#include <copse/program.h>

namespace copse {

class RegistryBase;

[[nodiscard]] const std::vector<NodeType>& builtinNodeTypes();

/// Null if the program has no file at that path.
[[nodiscard]] const SourceFile* findFile(const Program& program, std::string_view path);

/// The program's own copy of the registry that it was compiled against.
[[nodiscard]] const RegistryBase& registryOf(const Program& program);

/// A key as one use of a file knows it. An alias has another name than its key.
struct KeyBinding {
    std::string_view name;
    KeyPosition key = 0;
};

/// The keys that a node's expressions can name.
[[nodiscard]] std::vector<KeyBinding> keysSeenBy(const Program& program, NodeIndex node);

/// Where each node of `from` is in another version of the tree: it has the same id and type, below the same callers.
/// Failing that, it has moved to another file with its id, type and values. kNoNode for one that is gone.
[[nodiscard]] std::vector<NodeIndex> matchNodes(const Program& from, const Program& to);

} // namespace copse
