#include "document/recovery.h"

#include "document/saving.h"
#include "document/text.h"

#include <copse/json/parse.h>

#include <QCryptographicHash>
#include <QDir>
#include <QLockFile>

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

/// Long enough that a held key does not write a large tree many times a second.
constexpr int kDelayMilliseconds = 250;
constexpr const char* kEnding = ".unsaved";

// A copy is one line of JSON that says what it is a copy of, and then the tree file.

std::string digestOf(const std::optional<std::string>& bytes) {
    return bytes ? QCryptographicHash::hash(*bytes, QCryptographicHash::Sha256).toHex().toStdString() : std::string();
}

std::pair<Json, std::string> readCopy(const QString& file) {
    const std::string bytes = readFile(file.toStdString()).value.value_or("");
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    return {parseQuietly(bytes.substr(0, end)).value_or(Json()), bytes.substr(end)};
}

std::unique_ptr<QLockFile> lock(const QString& folder) {
    auto file = std::make_unique<QLockFile>(folder + ".lock");
    file->setStaleLockTime(0); // Only a dead owner makes it stale, never its age.
    return file->tryLock() ? std::move(file) : nullptr;
}

} // namespace

Recovery::Recovery(Workspace& workspace, QString folder)
    : workspace_(&workspace), folder_(std::move(folder)), own_(folder_ + '/' + toQt(newId())) {
    QDir().mkpath(folder_);
    locks_.push_back(lock(own_));
    timer_.setSingleShot(true);
    timer_.setInterval(kDelayMilliseconds);
    connect(&timer_, &QTimer::timeout, this, &Recovery::flush);
    const auto flushSoon = [this] {
        if (!timer_.isActive()) {
            timer_.start();
        }
    };
    connect(workspace_, &Workspace::opened, this, [this, flushSoon](const TreeDocument* document) {
        connect(document, &TreeDocument::diskStateChanged, this, flushSoon);
    });
    connect(workspace_, &Workspace::closing, this, [this](const TreeDocument* document) {
        document->disconnect(this);
        if (const auto kept = kept_.extract(document)) {
            QFile::remove(kept.mapped().file);
        }
    });
}

Recovery::~Recovery() {
    QDir(own_).removeRecursively();
}

void Recovery::flush() {
    timer_.stop();
    for (const auto& document : workspace_->documents()) {
        if (document->isModified()) {
            keep(*document);
        } else if (const auto kept = kept_.extract(document.get())) {
            QFile::remove(kept.mapped().file);
        }
    }
}

void Recovery::keep(const TreeDocument& document) {
    Kept& kept = kept_.try_emplace(&document, Kept{own_ + '/' + toQt(newId()) + kEnding, {}, {}}).first->second;
    if (kept.content.lock() == document.snapshot() && kept.path == document.path()) {
        return;
    }
    QDir().mkpath(own_);
    const Json header = Json::object({{"path", document.path()},
                                      {"base", digestOf(document.bytesOnDisk())},
                                      {"tied", !document.groupedDocuments().empty()}});
    const Problems problems = saveFile(kept.file.toStdString(), header.dump() + '\n' + textOf(document.content()));
    if (problems.empty()) {
        kept = {kept.file, document.snapshot(), document.path()};
    } else if (!hasFailed_) {
        hasFailed_ = true;
        emit failed(tr("Unsaved work cannot be backed up in %1: %2")
                        .arg(QDir::toNativeSeparators(folder_), toQt(problems.front().message)));
    }
}

std::vector<Recovery::Copy> Recovery::claimAbandoned() {
    std::vector<Copy> copies;
    for (const QFileInfo& folder : QDir(folder_).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        std::unique_ptr<QLockFile> claim = lock(folder.filePath());
        if (!claim || QDir().rmdir(folder.filePath())) {
            continue;
        }
        locks_.push_back(std::move(claim));
        for (const QFileInfo& file : QDir(folder.filePath()).entryInfoList({QString("*") + kEnding}, QDir::Files)) {
            if (const std::string path = readCopy(file.filePath()).first["path"].text(); !path.empty()) {
                copies.push_back({file.filePath(), path, file.lastModified()});
            }
        }
    }
    std::ranges::sort(copies, {}, &Copy::time);
    return copies;
}

Problems Recovery::restore(const Copy& copy) {
    const auto [header, text] = readCopy(copy.file);
    Result<Document> file = readDocument(text, copy.file.toStdString());
    if (!file) {
        return std::move(file.problems);
    }
    const Result<TreeDocument*> opened = workspace_->open(copy.path);
    TreeDocument& document = opened ? **opened : workspace_->createAt(copy.path);
    document.edit(
        tr("Recover Unsaved Work"), [&file](Draft& draft) { static_cast<Content&>(draft) = unpack(std::move(*file)); },
        header["tied"].flag() ? restoredTogether_ : nullptr);
    if (document.isOnDisk() && digestOf(document.bytesOnDisk()) != header["base"].text()) {
        document.divergeFrom(""); // The file has changed since, so the user must be asked which to keep.
    }
    flush();
    if (!hasFailed_) {
        discard(copy);
    }
    return {};
}

void Recovery::discard(const Copy& copy) {
    QFile::remove(copy.file);
}

} // namespace copse::editor
