#include "document/folder.h"

#include "document/references.h"
#include "document/text.h"

#include <copse/files.h>
#include <copse/files/disk.h>
#include <copse/load/file_kinds.h>

#include <QDir>
#include <QStandardPaths>

#include <deque>

namespace copse::editor {
namespace {

constexpr int kMostFolders = 2000;

} // namespace

std::string absolutePath(const QString& path) {
    return resolvePath(QDir::currentPath().toStdString() + '/', path.toStdString());
}

std::string folderOf(const std::string& file) {
    return QFileInfo(toQt(file)).path().toStdString();
}

bool isInFolder(const std::string& path, const std::string& folder) {
    return !folder.empty() && path.starts_with(folder.ends_with('/') ? folder : folder + '/');
}

std::string newUserFolder(const QString& name) {
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    return freeName(absolutePath(documents + "/Copse/" + name),
                    [](const std::string& path) { return QFileInfo::exists(toQt(path)); });
}

Listing listFolder(const std::string& folder) {
    Listing listing;
    std::deque<QDir> waiting{QDir(toQt(folder))};
    for (int visited = 0; !folder.empty() && !waiting.empty() && listing.isComplete; waiting.pop_front()) {
        const QDir here = waiting.front();
        for (const QString& name : here.entryList({"*.json"}, QDir::Files, QDir::Name | QDir::IgnoreCase)) {
            const std::string path = here.filePath(name).toStdString();
            if (const std::optional<FileKind> kind = kindByName(path); kind && kind <= FileKind::Scenario) {
                std::vector<std::string>& others = kind == FileKind::Nodes ? listing.nodeFiles : listing.scenarios;
                (kind == FileKind::Tree ? listing.trees : others).push_back(path);
            }
        }
        for (const QString& name : here.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
            if (!isBuildFolder(here.filePath(name).toStdString())) {
                waiting.emplace_back(here.filePath(name));
            }
        }
        listing.isComplete = ++visited < kMostFolders || waiting.size() == 1;
    }
    return listing;
}

} // namespace copse::editor
