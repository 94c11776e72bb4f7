// Keeps a newer Copse's files from being written over.

#include <copse/save.h>
#include <copse/tools/document.h>
#include <copse/tools/paths.h>
#include <copse/tools/reading.h>

namespace copse {
namespace {

/// Copse writes its version first, which spares reading a large file.
std::optional<Json> headOf(const std::string& path) {
    const std::string start = startOfFile(path);
    const std::optional<Json> first = parseQuietly(start.substr(0, start.find(',')) + '}');
    const bool hasVersion = first && (first->find("copse") != nullptr || first->find("copseSave") != nullptr);
    return hasVersion ? first : parseQuietly(readFile(path).value.value_or(""));
}

} // namespace

Problems refusalToReplace(const std::string& path) {
    const Json head = isRegularFile(path) ? headOf(path).value_or(Json()) : Json();
    Problems problems;
    for (const auto& [key, known] : {std::pair("copse", kFormatVersion), {"copseSave", kSaveVersion}}) {
        if (head[key].number() > known) {
            ProblemSink(problems, path)
                .error({}, "the file there is from a newer Copse (format version " + head[key].dump() +
                               ", and this one has " + std::to_string(known) + "), so it is not replaced");
        }
    }
    return problems;
}

} // namespace copse
