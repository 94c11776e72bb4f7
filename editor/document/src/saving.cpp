#include "document/saving.h"

#include "document/text.h"

#include <copse/base/limits.h>
#include <copse/base/messages.h>
#include <copse/files.h>
#include <copse/files/disk.h>
#include <copse/load/document.h>

#include <QSaveFile>

#include <algorithm>

namespace copse::editor {

Problems saveFile(const std::string& path, std::string_view bytes) {
    QSaveFile file(toQt(path));
    const auto size = static_cast<qint64>(bytes.size());
    const auto failure = [&path](const QString& cause) {
        return Problems{{Severity::Error, path, {}, {}, "cannot write the file: " + cause.toStdString()}};
    };
    if (!file.open(QIODevice::WriteOnly)) {
        return failure(file.errorString());
    }
    // Before Qt 6.8, commit does not notice that its own flush failed, and puts a cut-off file in place.
    if (file.write(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()))) != size ||
        !file.flush()) {
        return failure(qt_error_string()); // The file itself knows no cause for a write that got part of the way.
    }
    return file.commit() ? Problems() : failure(file.errorString());
}

Problems saveCopseFile(const std::string& path, const std::string& text) {
    if (text.size() > kMaxFileBytes) {
        return {
            {Severity::Error, path, {}, {}, overLimit("the file would be", kMaxFileText) + ", and never open again"}};
    }
    const Problems refusal = refusalToReplace(path);
    return refusal.empty() ? saveFile(path, text) : refusal;
}

Problems FileChanges::save(const std::string& path, const std::string& text) {
    Former former{path, readFile(path).value};
    Problems problems = saveCopseFile(path, text);
    if (problems.empty()) {
        changed_.push_back(std::move(former));
    } else {
        std::ranges::move(takeBack(), std::back_inserter(problems));
    }
    return problems;
}

Problems FileChanges::takeBack() {
    Problems problems;
    for (const auto& [path, bytes] : changed_) {
        const bool isBack = bytes ? saveFile(path, *bytes).empty() : QFile::remove(toQt(path));
        if (!isBack) {
            ProblemSink(problems, path).error({}, "this file has been changed, and could not be changed back");
        }
    }
    changed_.clear();
    return problems;
}

} // namespace copse::editor
