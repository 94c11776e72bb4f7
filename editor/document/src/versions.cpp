#include "document/versions.h"

#include "document/folder.h"
#include "document/text.h"

#include <QProcess>

namespace copse::editor {
namespace {

Result<std::string> failure(const std::string& path, const QString& message) {
    return {std::nullopt, {{Severity::Error, path, {}, {}, message.toStdString()}}};
}

Result<std::string> readFromGitHead(const std::string& path) {
    constexpr int kPatienceMs = 10'000;
    QProcess git;
    git.start("git", {"-C", toQt(folderOf(path)), "show", "HEAD:./" + fileNameOf(path)});
    if (!git.waitForFinished(kPatienceMs)) {
        return failure(path, git.error() == QProcess::FailedToStart ? QObject::tr("git is not installed")
                                                                    : QObject::tr("git does not answer"));
    }
    if (git.exitStatus() != QProcess::NormalExit || git.exitCode() != 0) {
        const QString reason = QString::fromUtf8(git.readAllStandardError()).section('\n', 0, 0).remove("fatal: ");
        return failure(path, reason.startsWith("not a git repository")
                                 ? QObject::tr("this tree is not in a git repository")
                                 : QObject::tr("git has no such version: %1").arg(reason));
    }
    return {git.readAllStandardOutput().toStdString(), {}};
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
