// The part of the workspace that knows the open folder.

#include "document/text.h"
#include "document/workspace.h"

#include <QDir>

#include <algorithm>
#include <span>

namespace copse::editor {

void Workspace::setFolder(const std::string& folder) {
    if (folder != folder_) {
        folder_ = folder;
        takeListing(listFolder(folder_));
    }
}

void Workspace::takeListing(Listing listing) {
    const bool offersOthers = listing.nodeFiles != listing_.nodeFiles;
    listing_ = std::move(listing);
    if (offersOthers) {
        nodeFileAnalyses_.clear();
        for (const auto& document : documents_) {
            check(*document);
        }
    }
    emit listingChanged();
}

void Workspace::relist() {
    if (Listing listing = listFolder(folder_); listing != listing_) {
        takeListing(std::move(listing));
    }
}

std::vector<std::string> Workspace::nodeFilesFor(const std::string& tree) const {
    std::vector<std::string> files = isInFolder(tree, folder_) ? listing_.nodeFiles : std::vector<std::string>();
    for (const auto& document : documents_) {
        if (document->isNodeFile() && std::ranges::count(files, document->path()) == 0) {
            files.push_back(document->path());
        }
    }
    std::erase_if(files, [&tree](const std::string& file) { return !isInFolder(tree, folderOf(file)); });
    std::ranges::sort(files, {}, [](const std::string& file) { return std::pair(-std::ssize(folderOf(file)), file); });
    return files;
}

std::string Workspace::folderAround(const TreeDocument& document) const {
    return isInFolder(document.path(), folder_) ? folder_ : folderOf(document.path());
}

Listing Workspace::listingAround(const TreeDocument& document) const {
    const std::string folder = folderAround(document);
    return folder == folder_ ? listing_ : listFolder(folder);
}

Workspace::Neighbourhood Workspace::treesAround(TreeDocument& document) {
    const Listing listing = listingAround(document);
    std::vector<std::string> paths = listing.trees;
    paths.insert(paths.end(), listing.nodeFiles.begin(), listing.nodeFiles.end());
    // Open trees count too if they have no file yet, and so do subtrees and open callers that lie elsewhere.
    for (const auto& each : documents_) {
        if (isInFolder(each->path(), folderAround(document)) || each->analysis().findTree(document.path()) != nullptr) {
            paths.push_back(each->path());
        }
    }
    std::ranges::transform(document.analysis().trees, std::back_inserter(paths), &TreeAnalysis::File::path);
    for (const auto& [label, file] : document.analysis().declaringFiles) {
        paths.push_back(file);
    }
    for (const detail::ProjectKey& key : document.analysis().projectKeys) {
        paths.push_back(key.file);
    }
    Neighbourhood around{{&document}, listing.isComplete ? "" : tr("The folder is too large to search all of it.")};
    QStringList unreadable;
    for (Paths seen{document.path()}; const std::string& path : paths) {
        if (seen.insert(path).second) {
            const Result<TreeDocument*> tree = peek(path);
            if (tree) {
                around.trees.push_back(*tree);
            } else {
                unreadable.push_back(fileNameOf(path));
            }
        }
    }
    if (!unreadable.isEmpty()) {
        around.caveat = tr("Left out, since it cannot be read: %1.").arg(listOfNames(unreadable));
    }
    return around;
}

std::vector<std::string> Workspace::rootsAbove(TreeDocument& document) {
    std::vector<std::string> callers;
    Paths called;
    for (const TreeDocument* tree : treesAround(document).trees) {
        // A variant does not make its base a subtree.
        if (tree != &document && tree->analysis().findTree(document.path()) != nullptr &&
            tree->nodesPath() != document.path()) {
            callers.push_back(tree->path());
            for (const TreeAnalysis::File& subtree : std::span(tree->analysis().trees).subspan(1)) {
                called.insert(subtree.path != tree->nodesPath() ? subtree.path : std::string());
            }
        }
    }
    std::erase_if(callers, [&called](const std::string& path) { return called.contains(path); });
    return callers;
}

QString nameInFolder(const Workspace& workspace, const std::string& path) {
    return isInFolder(path, workspace.folder()) ? QDir(toQt(workspace.folder())).relativeFilePath(toQt(path))
                                                : fileNameOf(path);
}

} // namespace copse::editor
