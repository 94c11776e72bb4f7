#include "commands.h"
#include "data_files.h"
#include "output.h"

#include <copse/files/disk.h>
#include <copse/interop/export_btcpp.h>
#include <copse/load/file_kinds.h>
#include <copse/write/export.h>

#include <iostream>

namespace copse::cli {

Exit exportForGame(const ExportOptions& options) {
    const Result<std::string> text =
        options.format == "btcpp" ? interop::exportBtcpp(options.tree) : exportTree(options.tree);
    if (reportFailure(text.problems)) {
        return Exit::Invalid;
    }
    if (options.output.empty()) {
        std::cout << *text;
        return Exit::Fine;
    }
    if (isRegularFile(options.output) && readFile(options.output).value == *text) {
        return Exit::Fine; // Left alone, so that a build does not take it for changed.
    }
    if (options.check) {
        std::cout << options.output << ": not up to date\n";
        return Exit::Invalid;
    }
    if (holdsOtherKind(options.output, FileKind::Export)) {
        reportFailure({{Severity::Error, options.output, {}, {}, "this file is not an export, so it is not replaced"}});
        return Exit::Invalid;
    }
    makeFoldersFor(options.output);
    return reportFailure(writeFile(options.output, *text)) ? Exit::Invalid : Exit::Fine;
}

} // namespace copse::cli
