#include "document/saving.h"

#include "document/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace copse::editor {
namespace {

bool isFromNewerCopse(const std::string& path) {
    const Result<std::string> bytes = readFile(path);
    Problems irrelevant;
    ProblemSink sink(irrelevant, path);
    const std::optional<JsonFile> file = bytes ? parseJson(*bytes, sink) : std::nullopt;
    return file && file->value["copse"].number() > kFormatVersion;
}

} // namespace

std::optional<Document> withPathsFrom(const TreeDocument& document, const std::string& file) {
    const QDir folder = QFileInfo(toQt(file)).absoluteDir();
    bool anyChanged = false;
    const auto rebase = [&](const Json& reference) -> Json {
        const std::string target = resolvePath(document.path(), reference.text());
        if (reference.text().empty() || target == resolvePath(file, reference.text())) {
            return reference;
        }
        anyChanged = true;
        return folder.relativeFilePath(toQt(target)).toStdString();
    };
    Document content = document.content();
    content.uses = Json::array();
    for (const Json& reference : document.content().uses.items()) {
        content.uses.push(rebase(reference));
    }
    if (content.root) {
        forEachNode(*content.root, [&](Node& node) {
            if (document.subtreePathOf(node)) {
                node.params.set("tree", rebase(node.params["tree"]));
            }
        });
    }
    return anyChanged ? std::optional(std::move(content)) : std::nullopt;
}

Problems writeTreeFile(const std::string& path, const std::string& text) {
    Problems problems;
    ProblemSink sink(problems, path);
    if (text.size() > kMaxFileBytes) {
        sink.error({}, "the file would be over the limit of 64 MiB, and never open again");
    } else if (isFromNewerCopse(path)) {
        sink.error({}, "the file there was written by a newer Copse, so it is left as it is; save under another name");
    } else {
        QSaveFile file(toQt(path));
        const auto size = static_cast<qint64>(text.size());
        if (!file.open(QIODevice::WriteOnly) || file.write(text.data(), size) != size || !file.commit()) {
            sink.error({}, "cannot write the file: " + file.errorString().toStdString());
        }
    }
    return problems;
}

} // namespace copse::editor
