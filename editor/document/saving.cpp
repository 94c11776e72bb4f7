#include "document/saving.h"

#include "document/text.h"

#include <copse/tools/document.h>
#include <copse/tools/paths.h>
#include <copse/tools/reading.h>

#include <QSaveFile>

namespace copse::editor {

Problems replaceFile(const std::string& path, std::string_view bytes) {
    if (Problems refusal = refusalToReplace(path); !refusal.empty()) {
        return refusal;
    }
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

Problems writeTreeFile(const std::string& path, const std::string& text) {
    Problems problems;
    ProblemSink sink(problems, path);
    if (text.size() > kMaxFileBytes) {
        sink.error({}, overLimit("the file would be", kMaxFileText) + ", and never open again");
    } else {
        problems = replaceFile(path, text);
    }
    return problems;
}

} // namespace copse::editor
