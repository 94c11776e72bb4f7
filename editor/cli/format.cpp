#include "commands.h"
#include "data_files.h"
#include "output.h"

#include <copse/base/text.h>
#include <copse/files.h>
#include <copse/json/parse.h>
#include <copse/load/document.h>
#include <copse/load/file_kinds.h>
#include <copse/sim/scenario.h>
#include <copse/write/write_declarations.h>
#include <copse/write/write_document.h>

#include <iostream>

namespace copse::cli {
namespace {

Result<std::string> canonicalText(const std::string& path, const std::string& bytes) {
    switch (kindOf(path, bytes)) {
    case FileKind::Nodes: return formatNodeFile(bytes, path);
    case FileKind::Scenario: return sim::formatScenario(bytes, path);
    case FileKind::Export:
    case FileKind::Recording: return {bytes, {}}; // Only programs write them.
    default: {
        Result<Document> document = readDocument(bytes, path);
        return {document ? std::optional(writeDocument(*document)) : std::nullopt, std::move(document.problems)};
    }
    }
}

/// Reports the file's first comment, if it has any. True if formatting must not go ahead.
bool refusesOverComments(const std::string& path, const std::string& bytes, const FormatOptions& options) {
    Problems problems;
    ProblemSink sink(problems, path);
    const std::optional<JsonFile> file = parseJson(bytes, sink);
    if (const std::optional<Place> comment = file ? file->firstComment : std::nullopt) {
        if (options.dropComments) {
            sink.warning(*comment, "formatting drops the file's comments");
        } else {
            sink.error(*comment, "formatting would drop the file's comments, so it is unchanged; move them to "
                                 "\"comment\" or \"description\" keys, or pass --drop-comments");
        }
    }
    return reportFailure(problems);
}

bool formatFile(const std::string& path, const FormatOptions& options) {
    const Result<std::string> bytes = readFile(path);
    if (reportFailure(bytes.problems)) {
        return false;
    }
    const Result<std::string> canonical = canonicalText(path, *bytes);
    if (reportFailure(canonical.problems)) {
        return false;
    }
    if (*canonical == (options.check ? detail::withPlainLineEnds(*bytes) : *bytes)) {
        return true;
    }
    if (refusesOverComments(path, *bytes, options)) {
        return false;
    }
    if (options.check) {
        std::cout << path << ": not in canonical form\n";
        return false;
    }
    if (reportFailure(writeFile(path, *canonical))) {
        return false;
    }
    std::cout << path << ": formatted\n";
    return true;
}

} // namespace

Exit format(const FormatOptions& options) {
    Problems problems;
    const std::vector<std::string> files = findDataFiles(options.paths, problems);
    bool fine = !reportFailure(problems);
    for (const std::string& file : files) {
        fine = formatFile(file, options) && fine;
    }
    return fine ? Exit::Fine : Exit::Invalid;
}

} // namespace copse::cli
