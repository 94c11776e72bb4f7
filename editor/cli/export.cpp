#include "commands.h"
#include "output.h"

#include <copse/export.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

namespace copse::cli {

Exit exportForGame(const ExportOptions& options) {
    std::vector<std::string> inputs;
    const Sources noting{[&inputs](const std::string& path) { return readFile(inputs.emplace_back(path)); }};
    const Result<std::string> text = exportTree(options.tree, noting);
    if (reportFailure(text.problems)) {
        return Exit::Invalid;
    }
    if (options.output.empty()) {
        std::cout << *text;
        return Exit::Fine;
    }
    const auto isOutput = [&options](const std::string& input) {
        std::error_code noSuchFile;
        return std::filesystem::equivalent(input, options.output, noSuchFile);
    };
    if (std::ranges::any_of(inputs, isOutput)) {
        reportFailure(
            {{Severity::Error, options.output, {}, {}, "the export is made from this file, so it cannot replace it"}});
        return Exit::Invalid;
    }
    if (readFile(options.output).value == text.value) {
        return Exit::Fine; // Left alone, so that a build does not take it for changed.
    }
    if (options.check) {
        std::cout << options.output << ": not up to date\n";
        return Exit::Invalid;
    }
    return reportFailure(writeFile(options.output, *text)) ? Exit::Invalid : Exit::Fine;
}

} // namespace copse::cli
