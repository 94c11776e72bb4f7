#include "commands.h"
#include "data_files.h"
#include "output.h"

#include <copse/merge/merge.h>
#include <copse/tools/analysis.h>
#include <copse/write/write_document.h>

#include <iostream>
#include <set>

namespace copse::cli {
namespace {

constexpr const char* kMerged = "the merged tree";

/// No other file is read, since git hands over copies that are not beside them.
Problems errorsIn(const Document& tree) {
    const Sources alone{[text = writeDocument(tree)](const std::string& path) -> Result<std::string> {
        if (path == kMerged) {
            return {text, {}};
        }
        return {{}, {{Severity::Error, path, {}, {}, "not read"}}};
    }};
    Problems problems = analyze(kMerged, alone).problems;
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
    return problems;
}

/// Two edits that are each right can be wrong together, as when each deletes one of two children.
void warnOfNewErrors(const Document& merged, const Document& ours, const Document& theirs) {
    std::set<std::pair<std::string, std::string>> known;
    for (const Document* side : {&ours, &theirs}) {
        for (const Problem& error : errorsIn(*side)) {
            known.emplace(error.node, error.message);
        }
    }
    for (Problem& error : errorsIn(merged)) {
        if (!known.contains({error.node, error.message})) {
            error.severity = Severity::Warning;
            error.message = "together, the two sides make an error: " + error.message;
            std::cerr << error.text() << '\n';
        }
    }
}

} // namespace

Exit merge(const MergeOptions& options) {
    const std::optional<interop::Version> base = readVersionOrReport(options.base);
    const std::optional<interop::Version> ours = readVersionOrReport(options.ours);
    const std::optional<interop::Version> theirs = readVersionOrReport(options.theirs);
    if (!base || !ours || !theirs) {
        return Exit::Invalid;
    }
    for (const auto& [path, version] : {std::pair(&options.ours, &*ours), {&options.theirs, &*theirs}}) {
        if (const std::optional<Place> comment = version->document.firstComment) {
            reportFailure({{Severity::Warning,
                            *path,
                            *comment,
                            {},
                            "the merged file does not keep JSON comments; a node's \"comment\" is kept"}});
        }
    }
    const Document merged = interop::merge(*base, *ours, *theirs);
    const std::string text = writeDocument(merged);
    // Each side may be within the limits while their sum is not.
    if (const Result<Document> reread = readDocument(text, kMerged); !reread) {
        reportFailure(reread.problems);
        return Exit::Invalid;
    }
    if (options.output.empty()) {
        std::cout << text;
    } else if (reportFailure(writeFile(options.output, text))) {
        return Exit::Invalid;
    }
    const std::vector<interop::Conflict> conflicts = interop::conflictsIn(merged);
    for (const interop::Conflict& conflict : conflicts) {
        std::cerr << "conflict on " << quote(conflict.node) << ": " << conflict.about << '\n';
    }
    if (conflicts.empty()) {
        warnOfNewErrors(merged, ours->document, theirs->document);
    } else {
        std::cerr << "The file keeps both sides of " << counted(conflicts.size(), "conflict")
                  << ". Open it in the editor to choose.\n";
    }
    return conflicts.empty() ? Exit::Fine : Exit::Invalid;
}

} // namespace copse::cli
