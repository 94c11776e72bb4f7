#include "document/disk_watcher.h"

#include "document/text.h"

#include <copse/base/messages.h>

#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

/// Many programs save in several steps, and git changes many files in a row.
constexpr int kSettleMilliseconds = 150;
constexpr int kFolderCheckMilliseconds = 1000;

QDateTime timeOf(const std::string& folder) {
    return QFileInfo(toQt(folder)).metadataChangeTime();
}

} // namespace

DiskWatcher::DiskWatcher(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(&workspace) {
    settling_.setSingleShot(true);
    settling_.setInterval(kSettleMilliseconds);
    rewatching_.setSingleShot(true);
    connect(&settling_, &QTimer::timeout, this, &DiskWatcher::look);
    connect(&rewatching_, &QTimer::timeout, this, &DiskWatcher::rewatch);
    connect(&folderCheck_, &QTimer::timeout, this, &DiskWatcher::checkFolders);

    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &DiskWatcher::lookSoon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &DiskWatcher::lookSoon);
    // Not at once, since an edit of many trees sends many of these.
    const auto rewatchSoon = [this] { rewatching_.start(); };
    connect(workspace_, &Workspace::listingChanged, this, rewatchSoon);
    connect(workspace_, &Workspace::sourceChanged, this, rewatchSoon);
    connect(workspace_, &Workspace::opened, this, rewatchSoon);
    connect(workspace_, &Workspace::opened, this, &DiskWatcher::lookSoon); // It may have been read long before.
    connect(workspace_, &Workspace::closing, this,
            [this](const TreeDocument* document) { conflicts_.erase(document->path()); });
}

void DiskWatcher::lookSoon() {
    if (!settling_.isActive()) {
        settling_.start();
    }
}

void DiskWatcher::checkFolders() {
    if (std::ranges::any_of(folderTimes_, [](const auto& folder) { return timeOf(folder.first) != folder.second; })) {
        // The watches may have gone along with a folder that was moved.
        if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
            watcher_.removePaths(watched);
        }
        look();
    }
}

void DiskWatcher::look() {
    settling_.stop();
    std::map<std::string, Conflict> conflicts;
    for (const auto& document : workspace_->documents()) {
        if (std::optional<Conflict> conflict = compare(*document)) {
            conflicts.emplace(document->path(), std::move(*conflict));
        }
    }
    workspace_->noticeChangedSources();
    workspace_->relist();
    rewatch();
    if (conflicts_ != conflicts) {
        conflicts_ = conflicts;
        emit conflictsChanged();
    }
}

std::optional<DiskWatcher::Conflict> DiskWatcher::conflictOf(const TreeDocument& document) const {
    const auto found = conflicts_.find(document.path());
    return found != conflicts_.end() ? std::optional(found->second) : std::nullopt;
}

void DiskWatcher::takeTheirs(TreeDocument& document) {
    if (const Problems problems = document.reload(); !problems.empty()) {
        document.refuse(toQt(problems.front().text()));
    }
    look();
}

void DiskWatcher::keepMine(TreeDocument& document) {
    if (const std::optional<Conflict> shown = conflictOf(document);
        shown && shown->bytesOnDisk == readFile(document.path()).value) {
        document.divergeFrom(shown->bytesOnDisk);
    }
    look();
}

std::optional<DiskWatcher::Conflict> DiskWatcher::compare(TreeDocument& document) {
    const Result<std::string> bytes = readFile(document.path());
    if (bytes.value == document.bytesOnDisk()) {
        return std::nullopt;
    }
    if (!QFileInfo::exists(toQt(document.path()))) {
        return Conflict{Conflict::Kind::Gone};
    }
    const Problems problems =
        bytes ? readDocument(*bytes, fileNameOf(document.path()).toStdString()).problems : bytes.problems;
    if (const Problem* error = firstError(problems)) {
        return Conflict{Conflict::Kind::Unreadable, toQt(error->text()), bytes.value};
    }
    if (document.isModified() || !document.reload().empty()) {
        return Conflict{Conflict::Kind::Changed, {}, bytes.value};
    }
    emit document.told(
        tr("%1 was changed by another program, and has been reloaded.").arg(fileNameOf(document.path())));
    return std::nullopt;
}

void DiskWatcher::rewatch() {
    // The system forgets a file that is replaced, and never knew one that is yet to come; their folders tell of both.
    Paths wanted = workspace_->filesInUse();
    Paths folders{workspace_->folder()};
    std::ranges::transform(wanted, std::inserter(folders, folders.end()), folderOf);
    std::ranges::transform(workspace_->listing().trees, std::inserter(folders, folders.end()), folderOf);
    folders.erase("");
    folderTimes_.clear();
    for (const std::string& folder : folders) {
        folderTimes_.emplace(folder, timeOf(folder));
    }
    if (!folders.empty()) {
        folderCheck_.start(kFolderCheckMilliseconds);
    }
    wanted.merge(folders);
    QStringList unwanted;
    for (const QString& watched : watcher_.files() + watcher_.directories()) {
        if (wanted.erase(watched.toStdString()) == 0) {
            unwanted << watched;
        }
    }
    if (!unwanted.isEmpty()) {
        watcher_.removePaths(unwanted);
    }
    QStringList added;
    for (const std::string& path : wanted) {
        if (QFileInfo::exists(toQt(path))) {
            added << toQt(path);
        }
    }
    if (!added.isEmpty() && watcher_.addPaths(added).size() < added.size()) {
        lookSoon(); // They may have changed while nobody watched.
    }
}

} // namespace copse::editor
