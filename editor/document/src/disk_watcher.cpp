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

} // namespace

DiskWatcher::DiskWatcher(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(&workspace) {
    settling_.setSingleShot(true);
    settling_.setInterval(kSettleMilliseconds);
    const auto lookSoon = [this] {
        if (!settling_.isActive()) {
            settling_.start();
        }
    };
    connect(&settling_, &QTimer::timeout, this, &DiskWatcher::look);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    connect(workspace_, &Workspace::listingChanged, this, &DiskWatcher::rewatch);
    connect(workspace_, &Workspace::sourceChanged, this, &DiskWatcher::rewatch);
    connect(workspace_, &Workspace::opened, this, [this, lookSoon](const TreeDocument* document) {
        rewatch();
        if (document->wasChangedOnDisk()) {
            lookSoon();
        }
    });
    connect(workspace_, &Workspace::closing, this,
            [this](const TreeDocument* document) { conflicts_.erase(document->path()); });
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
    document.divergeFrom(readFile(document.path()).value);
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
        return Conflict{Conflict::Kind::Unreadable, toQt(error->text())};
    }
    if (document.isModified() || !document.reload().empty()) {
        return Conflict{Conflict::Kind::Changed};
    }
    emit document.told(
        tr("%1 was changed by another program, and has been reloaded.").arg(fileNameOf(document.path())));
    return std::nullopt;
}

void DiskWatcher::rewatch() {
    // The system forgets a file that is replaced, and never knew one that is yet to come; their folders tell of both.
    Paths wanted = workspace_->filesInUse();
    for (const Paths files = wanted; const std::string& file : files) {
        wanted.insert(folderOf(file));
    }
    std::ranges::transform(workspace_->listing().trees, std::inserter(wanted, wanted.end()), folderOf);
    wanted.insert(workspace_->folder());
    for (const QString& watched : watcher_.files() + watcher_.directories()) {
        if (wanted.erase(watched.toStdString()) == 0) {
            watcher_.removePath(watched);
        }
    }
    for (const std::string& path : wanted) {
        if (QFileInfo::exists(toQt(path))) {
            watcher_.addPath(toQt(path));
        }
    }
}

} // namespace copse::editor
