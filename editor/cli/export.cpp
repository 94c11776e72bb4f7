#include "commands.h"
#include "output.h"

#include <copse/export.h>
#include <copse/interop/export_btcpp.h>
#include <copse/tools/file_kinds.h>

#include <filesystem>
#include <iostream>

namespace copse::cli {

namespace {

/// A tree, a node file or the like, which is somebody's work.
bool isSource(const std::string& path, const std::string& bytes) {
    Problems ignored;
    ProblemSink sink(ignored, {});
    const std::optional<JsonFile> file = parseJson(bytes, sink);
    return file ? file->value.find("copse") != nullptr && file->value.find("main") == nullptr
                : !bytes.empty() && kindByName(path).value_or(FileKind::Export) != FileKind::Export;
}

} // namespace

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
    std::error_code toldOnWriting;
    const bool isFile = std::filesystem::is_regular_file(options.output, toldOnWriting);
    const std::string former = isFile ? readFile(options.output).value.value_or("") : "";
    if (former == *text) {
        return Exit::Fine; // Left alone, so that a build does not take it for changed.
    }
    if (options.check) {
        std::cout << options.output << ": not up to date\n";
        return Exit::Invalid;
    }
    if (isSource(options.output, former)) {
        reportFailure({{Severity::Error, options.output, {}, {}, "this file is not an export, so it is not replaced"}});
        return Exit::Invalid;
    }
    std::filesystem::create_directories(std::filesystem::path(options.output).parent_path(), toldOnWriting);
    return reportFailure(writeFile(options.output, *text)) ? Exit::Invalid : Exit::Fine;
}

} // namespace copse::cli
