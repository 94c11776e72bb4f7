#include "recordings.h"

#include "document/saving.h"
#include "document/text.h"

#include <copse/load/file_kinds.h>
#include <copse/write/write_declarations.h>
#include <copse/write/write_document.h>

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace copse::editor {
namespace {

std::string textOf(const SourceFile& file) {
    return file.tree ? writeDocument(*file.tree)
                     : formatNodeFile(file.nodeFile, file.path).value.value_or(file.nodeFile);
}

bool wasChanged(const SourceFile& file, const Workspace& workspace) {
    const TreeDocument* open = workspace.find(file.path);
    const Result<std::string> onDisk = readFile(file.path);
    return (open != nullptr && open->isModified()) || (onDisk && *onDisk != textOf(file));
}

} // namespace

Result<sim::Recording> unpackRecording(const std::string& path, const std::string& bytes, const sim::WorldTypes& worlds,
                                       const Workspace& workspace, std::string& editedCopy) {
    const QString base =
        QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recordings/" + stemOf(path) + '-' +
        QCryptographicHash::hash(QByteArray::fromStdString(bytes), QCryptographicHash::Sha1).toHex().left(8);
    for (int number = 1;; ++number) {
        const QString folder = number == 1 ? base : base + QString::number(-number);
        Result<sim::Recording> recording = sim::readRecording(bytes, path, worlds, absolutePath(folder));
        if (!recording) {
            return recording;
        }
        const std::vector<SourceFile> files = recording->lastFiles();
        if (std::ranges::any_of(files, [&workspace](const SourceFile& file) { return wasChanged(file, workspace); })) {
            editedCopy = absolutePath(folder);
            continue;
        }
        QDir().mkpath(folder);
        for (const SourceFile& file : files) {
            if (Problems problems =
                    QFileInfo::exists(toQt(file.path)) ? Problems() : saveCopseFile(file.path, textOf(file));
                !problems.empty()) {
                return {std::nullopt, std::move(problems)};
            }
        }
        return recording;
    }
}

} // namespace copse::editor
