#include "versions.h"

#include "document/folder.h"
#include "document/text.h"

#include <copse/base/messages.h>
#include <copse/external/git.h>

namespace copse::editor {
namespace {

Result<std::string> failure(const std::string& path, const QString& message) {
    return {std::nullopt, {{Severity::Error, path, {}, {}, message.toStdString()}}};
}

Result<std::string> readFromGitHead(const std::string& path) {
    Result<std::string> bytes = external::runGit({"show", "HEAD:./" + fileNameOf(path).toStdString()}, folderOf(path));
    if (bytes) {
        return bytes;
    }
    const QString reason = toQt(firstErrorMessage(bytes.problems)).remove("fatal: ");
    return failure(path, reason.startsWith("not a git repository")
                             ? QObject::tr("this tree is not in a git repository")
                             : QObject::tr("git HEAD cannot be read: %1").arg(reason));
}

} // namespace

Result<EarlierVersion> readEarlierVersion(const TreeDocument& document, VersionSource source, const std::string& file,
                                          const std::optional<std::string>& bytesWhenOpened) {
    Result<std::string> bytes;
    QString name;
    if (source == VersionSource::Saved) {
        name = QObject::tr("the saved file");
        bytes = document.isOnDisk() ? Result<std::string>{document.bytesOnDisk(), {}}
                                    : failure(document.path(), QObject::tr("this tree has not been saved yet"));
    } else if (source == VersionSource::Opened) {
        name = QObject::tr("the file as opened");
        bytes = bytesWhenOpened ? Result<std::string>{bytesWhenOpened, {}}
                                : failure(document.path(), QObject::tr("this tree was not opened from a file"));
    } else if (source == VersionSource::GitHead) {
        name = QObject::tr("git HEAD");
        bytes = readFromGitHead(document.path());
    } else {
        name = fileNameOf(file);
        bytes = readFile(file);
    }
    Result<Document> read = bytes ? readDocument(*bytes, name.toStdString()) : Result<Document>{{}, bytes.problems};
    if (!read) {
        return {std::nullopt, std::move(read.problems)};
    }
    return {EarlierVersion{name, std::make_shared<const Document>(std::move(*read))}, {}};
}

Sources withVersion(Sources sources, const std::string& path, const EarlierVersion& version) {
    sources.openDocument = [path, earlier = version.document, others = sources.openDocument](
                               const std::string& wanted) { return wanted == path ? earlier : others(wanted); };
    return sources;
}

} // namespace copse::editor
