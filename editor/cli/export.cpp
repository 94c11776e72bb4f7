#include "commands.h"
#include "data_files.h"
#include "output.h"

#include <copse/files/disk.h>
#include <copse/interop/export_btcpp.h>
#include <copse/load/file_kinds.h>
#include <copse/tools/export_list.h>
#include <copse/write/export.h>

#include <iostream>

namespace copse::cli {

namespace {

Exit exportAll(const ExportOptions& options) {
    Problems problems;
    const std::vector<std::string> files = findDataFiles({options.tree}, problems);
    if (reportFailure(problems)) {
        return Exit::Invalid;
    }
    ExportRefresh done = refreshExports(files, diskSources(), options.check ? ExportMode::Check : ExportMode::Write);
    if (done.listedCount == 0 && done.problems.empty()) {
        ProblemSink(done.problems, options.tree)
            .error({}, "no export is listed here; add one with --remember, or export it from the editor");
    }
    for (const std::string& file : done.stale) {
        std::cout << file << (options.check ? ": not up to date\n" : ": exported\n");
    }
    return reportFailure(done.problems) || (options.check && !done.stale.empty()) ? Exit::Invalid : Exit::Fine;
}

Problems write(const ExportOptions& options, const std::string& text) {
    const auto refusal = [&options](std::string cause) {
        return Problems{{Severity::Error, options.output, {}, {}, std::move(cause)}};
    };
    if (holdsOtherKind(options.output, FileKind::Export)) {
        return refusal("this file is not an export, so it is not replaced");
    }
    if (const std::optional<std::string> other =
            options.force ? std::nullopt : otherMainTreeIn(options.output, options.tree, text)) {
        return refusal("this is the export of " + *other +
                       ", which a game may load; export that tree, or pass --force to replace it");
    }
    makeFoldersFor(options.output);
    const Problems problems = writeFile(options.output, text);
    return problems.empty() ? noteSource(options.tree, options.output) : problems;
}

} // namespace

Exit exportForGame(const ExportOptions& options) {
    if (options.all) {
        return exportAll(options);
    }
    if (options.check && options.output.empty()) {
        return usageError("--check requires --output or --all");
    }
    const Result<std::string> text =
        options.format == "btcpp" ? interop::exportBtcpp(options.tree) : exportTree(options.tree);
    if (reportFailure(text.problems)) {
        return Exit::Invalid;
    }
    if (options.output.empty()) {
        std::cout << *text;
        return Exit::Fine;
    }
    // One that is up to date is left alone, so that a build does not take it for changed.
    const bool isUpToDate = holdsText(options.output, *text);
    if (options.check && !isUpToDate) {
        std::cout << options.output << ": not up to date\n";
        return Exit::Invalid;
    }
    if (!isUpToDate && reportFailure(write(options, *text))) {
        return Exit::Invalid;
    }
    return options.remember && reportFailure(rememberExport(options.tree, options.output)) ? Exit::Invalid : Exit::Fine;
}

} // namespace copse::cli
