#pragma once

// Where the trees of a folder are exported to, so that a team can refresh all of its exports at once.

#include <copse/load.h>
#include <copse/load/file_kinds.h>

namespace copse {

struct ListedExport {
    std::string tree;
    std::string file;
    Place place{};
};

/// The path of the list in a tree's folder.
[[nodiscard]] std::string exportListBeside(const std::string& tree);

/// Its paths are resolved. A list that is not there is empty.
[[nodiscard]] Result<std::vector<ListedExport>> readExportList(const std::string& path);

/// Notes in the list beside the tree that it is exported to `file`, and that no other tree there is.
[[nodiscard]] Problems rememberExport(const std::string& tree, const std::string& target);

/// Call once an export has been written. If it is listed, a note beside it then tells other trees whose it is.
[[nodiscard]] Problems noteSource(const std::string& tree, const std::string& file);

/// The tree whose export is at `file`, if that is not `tree`, whose export is `text`.
[[nodiscard]] std::optional<std::string> otherMainTreeIn(const std::string& file, const std::string& tree,
                                                         const std::string& text);

/// Whether a file holds this text, with the line endings of any system.
[[nodiscard]] bool holdsText(const std::string& file, std::string_view text);

/// Whether writing a file of this kind there would destroy one of another, such as a tree.
[[nodiscard]] bool holdsOtherKind(const std::string& path, FileKind kind);

enum class ExportMode : std::uint8_t { Write, Check };

struct ExportRefresh {
    std::size_t listedCount = 0;
    std::vector<std::string> stale{}; ///< The files that were not up to date.
    Problems problems{};
};

/// Refreshes each export that is listed beside any of these trees.
[[nodiscard]] ExportRefresh refreshExports(const std::vector<std::string>& trees, const Sources& sources,
                                           ExportMode mode);

} // namespace copse
