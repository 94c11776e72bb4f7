// Keeps a newer Copse's files from being written over.

#include <copse/save.h>
#include <copse/tools/document.h>
#include <copse/tools/paths.h>
#include <copse/tools/reading.h>

namespace copse {
namespace {

/// Copse writes its version first, which spares parsing a large file.
std::optional<Json> headOf(std::string_view bytes) {
    const std::optional<Json> first = parseQuietly(std::string(bytes.substr(0, bytes.find(','))) + '}');
    const bool hasVersion = first && (first->find("copse") != nullptr || first->find("copseSave") != nullptr);
    return hasVersion ? first : parseQuietly(bytes);
}

} // namespace

Problems refusalToReplace(const std::string& path) {
    const std::string bytes = isRegularFile(path) ? readFile(path).value.value_or("") : "";
    const Json head = headOf(bytes).value_or(Json());
    Problems problems;
    for (const auto& [key, known] : {std::pair("copse", kFormatVersion), {"copseSave", kSaveVersion}}) {
        if (head[key].number() > known) {
            ProblemSink(problems, path)
                .error({}, "the file there has format version " + head[key].dump() + ", but this Copse has only " +
                               std::to_string(known) + ", so it is not replaced");
        }
    }
    return problems;
}

} // namespace copse
