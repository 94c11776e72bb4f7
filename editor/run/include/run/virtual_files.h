#pragma once

// Trees that have no files of their own, because they came in an export. The workspace holds them in memory, and
// nothing is written until the user saves one.

#include "document/workspace.h"

namespace copse::editor {

/// The path of each tree of an export, by its name there.
using PathsByName = std::map<std::string, std::string>;

/// Makes up paths for such trees, all in one folder that does not exist yet.
class VirtualFiles {
public:
    explicit VirtualFiles(const QString& folderName) : folder_(newUserFolder(folderName)) {}

    /// Adds a path for each tree that has none. `owner` tells apart exports that use one name for different trees.
    void complete(PathsByName& paths, const std::string& owner, const Program& exported);
    /// Gives the workspace those of a program's trees that have one of these paths. Each declares all the `gameTypes`,
    /// so that it stays valid without the game whichever of them are added to it.
    void addVirtual(const Program& program, const std::vector<NodeType>& gameTypes, Workspace& workspace) const;

private:
    struct Entry {
        std::string owner;
        std::string name;
        std::string text;
    };

    std::string folder_;
    std::map<std::string, Entry> entries_; ///< By path.
};

/// Gives the workspace the trees of an export file, and gives the path of the main one.
Result<std::string> openExportAsVirtual(const std::string& path, Workspace& workspace);

} // namespace copse::editor
