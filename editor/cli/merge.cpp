#include "commands.h"
#include "data_files.h"
#include "output.h"

#include <copse/interop/merge.h>

#include <iostream>

namespace copse::cli {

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
    if (const Result<Document> reread = readDocument(text, "the merged tree"); !reread) {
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
    if (!conflicts.empty()) {
        std::cerr << "The file keeps both sides of " << counted(conflicts.size(), "conflict")
                  << ". Open it in the editor to choose.\n";
    }
    return conflicts.empty() ? Exit::Fine : Exit::Invalid;
}

} // namespace copse::cli
