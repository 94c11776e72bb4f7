#pragma once

#include <QObject>

#include <string>

namespace copse::editor {

class TreeTabs;
class Workspace;

/// Gives the user files of their own for trees that they change but do not own: installed samples, and virtual trees.
class OwnCopies : public QObject {
public:
    OwnCopies(Workspace& workspace, TreeTabs& tabs);

    /// Each folder in this one is a sample, and is copied as soon as one of its trees is edited.
    void protect(std::string samples) { samples_ = std::move(samples); }

    [[nodiscard]] bool isSample(const std::string& path) const;

    /// Call before writing to a file, or beside it. Gives where the user's own is. Open trees follow.
    std::string own(std::string path);

private:
    void copyEditedSamples();
    std::string copySample(const std::string& path);
    void writeVirtualTrees(const std::string& folder);

    Workspace* workspace_;
    TreeTabs* tabs_;
    std::string samples_;
};

} // namespace copse::editor
