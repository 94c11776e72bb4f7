// Turns the trees of BehaviorTree.CPP, classic Behavior3 and nested Behavior3 into Copse files.
#pragma once

#include <copse/files.h>
#include <copse/load/file_kinds.h>

#include <vector>

namespace copse::interop {

struct Origin {
    std::string file;
    Place place;

    /// `file:line:column`
    [[nodiscard]] std::string text() const;
};

/// Something that did not come across exactly, and everywhere that it occurs.
struct Difference {
    std::string text;
    std::vector<Origin> origins;
};

struct Import {
    struct File {
        std::string name; ///< With no folder.
        std::string text;
        FileKind kind = FileKind::Tree;
        std::string source{};  ///< The file that a tree came from.
        std::size_t nodes = 0; ///< How many its source has; of a node file, how many types it declares.
        std::size_t added = 0; ///< Nodes beyond the source's.
    };

    std::string format;
    std::vector<File> files; ///< The main tree is first.
    std::vector<Difference> differences;

    /// The files and the differences, for a person.
    [[nodiscard]] std::string report() const;
};

/// Reads files of one format, and what they refer to, as one project. The result has been validated, and nothing is
/// written yet. A reference that cannot be resolved is a warning.
[[nodiscard]] Result<Import> importFiles(const std::vector<std::string>& paths);

/// The paths in `folder` where writing would replace something else.
[[nodiscard]] std::vector<std::string> filesInTheWay(const Import& imported, const std::string& folder);

/// Makes the folder if need be, and returns what went wrong.
[[nodiscard]] Problems writeImport(const Import& imported, const std::string& folder);

} // namespace copse::interop
