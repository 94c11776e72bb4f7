#include "workbench/own_copies.h"

#include "document/saving.h"
#include "document/text.h"
#include "workbench/tree_tabs.h"

#include <QDirIterator>

namespace copse::editor {

OwnCopies::OwnCopies(Workspace& workspace, TreeTabs& tabs) : workspace_(&workspace), tabs_(&tabs) {
    // Queued, so that an edit of several trees is over first.
    connect(tabs_, &TreeTabs::titlesChanged, this, &OwnCopies::copyEditedSamples, Qt::QueuedConnection);
}

std::string OwnCopies::own(std::string path) {
    if (workspace_->isVirtual(path)) {
        writeVirtualTrees(folderOf(path));
    }
    if (isSample(path)) {
        path = copySample(path);
    }
    return path;
}

bool OwnCopies::isSample(const std::string& path) const {
    return isInFolder(folderOf(path), samples_);
}

void OwnCopies::copyEditedSamples() {
    for (const auto& document : workspace_->documents()) {
        if (isSample(document->path()) && document->isModified()) {
            copySample(std::string(document->path()));
            return;
        }
    }
}

std::string OwnCopies::copySample(const std::string& path) {
    const std::string original = path.substr(0, path.find('/', samples_.size() + 1));
    const std::string copy = newUserFolder(fileNameOf(original));
    const auto inCopy = [&](const std::string& file) { return copy + file.substr(original.size()); };
    Paths files;
    for (QDirIterator entry(toQt(original), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
        const std::string file = entry.next().toStdString();
        if (isInFolder(file, original + "/src")) {
            continue; // The world's code is part of the editor, so a copy would do nothing.
        }
        files.insert(file);
        QDir().mkpath(toQt(folderOf(inCopy(file))));
        const Result<std::string> bytes = readFile(file);
        if (const Problems problems = bytes ? saveFile(inCopy(file), *bytes) : bytes.problems; !problems.empty()) {
            QDir(toQt(copy)).removeRecursively();
            tabs_->flash(
                tr("The sample could not be copied for you, so use Save As. %1").arg(toQt(problems.front().text())));
            return path;
        }
    }
    for (const auto& document : workspace_->documents()) {
        if (isInFolder(document->path(), original)) {
            files.erase(document->path());
            document->follow(inCopy(document->path()), std::identity(), document->bytesOnDisk());
        }
    }
    for (const std::string& file : files) {
        workspace_->noteMove(file, inCopy(file));
    }
    workspace_->setFolder(copy);
    QString news =
        tr("You are now editing your own copy of this sample, in %1.").arg(QDir::toNativeSeparators(toQt(copy)));
    if (fileNameOf(copy) != fileNameOf(original)) {
        news += ' ' + tr("It is a new copy: those that you made before are beside it.");
    }
    tabs_->flash(news);
    return inCopy(path);
}

/// All of them, since they name each other.
void OwnCopies::writeVirtualTrees(const std::string& folder) {
    QDir().mkpath(toQt(folder));
    for (const std::string& path : workspace_->virtualTrees()) {
        const Result<std::string> text = workspace_->read(path);
        if (folderOf(path) != folder || !text || !saveCopseFile(path, *text).empty()) {
            continue; // Saving then asks for another place.
        }
        if (TreeDocument* open = workspace_->find(path)) {
            open->follow(path, std::identity(), text.value);
        }
    }
    if (QFileInfo::exists(toQt(folder))) {
        workspace_->setFolder(folder);
        tabs_->flash(tr("These trees now have files, in %1.").arg(QDir::toNativeSeparators(toQt(folder))));
    }
}

} // namespace copse::editor
