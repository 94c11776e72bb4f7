#include "commands.h"
#include "data_files.h"
#include "output.h"

#include <copse/load.h>
#include <copse/sim/recording.h>

#include <algorithm>
#include <iostream>

namespace copse::cli {
namespace {

Problems checkScenario(const std::string& path, const Sources& sources, const sim::WorldTypes& worlds) {
    Result<sim::Setup> setup = sim::loadScenario(path, worlds, sources);
    if (setup) {
        const Problems ofTrees = sim::compileTrees(*setup).problems;
        setup.problems.insert(setup.problems.end(), ofTrees.begin(), ofTrees.end());
    }
    return std::move(setup.problems);
}

Problems check(const std::string& path, const sim::WorldTypes& worlds) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return bytes.problems;
    }
    const Sources sources = sourcesWith(path, bytes);
    switch (kindOf(path, *bytes)) {
    case FileKind::Nodes: return readNodeFile(*bytes, path).problems;
    case FileKind::Scenario: return checkScenario(path, sources, worlds);
    case FileKind::Recording: return sim::readRecording(*bytes, path, worlds, path).problems;
    default: return analyze(path, sources).problems;
    }
}

Json toJson(const Problem& problem) {
    Json json = Json::object({{"file", problem.file},
                              {"line", std::max(problem.place.line, 1U)},
                              {"column", std::max(problem.place.column, 1U)},
                              {"severity", problem.severity == Severity::Error ? "error" : "warning"},
                              {"message", problem.message}});
    if (!problem.node.empty()) {
        json.set("node", problem.node);
    }
    return json;
}

} // namespace

Exit validate(const ValidateOptions& options, const sim::WorldTypes& worlds) {
    Problems problems;
    const std::vector<std::string> files = findDataFiles(options.paths, problems);
    for (const std::string& file : files) {
        std::ranges::move(check(file, worlds), std::back_inserter(problems));
    }
    sortProblems(problems);
    const auto errors = static_cast<std::size_t>(std::ranges::count(problems, Severity::Error, &Problem::severity));
    const std::size_t warnings = problems.size() - errors;

    if (options.json) {
        Json::Array list;
        std::ranges::transform(problems, std::back_inserter(list), toJson);
        std::cout << Json::object(
                         {{"files", files.size()}, {"errors", errors}, {"warnings", warnings}, {"problems", list}})
                         .dump()
                  << '\n';
    } else {
        std::cout << problems << std::flush;
        std::cerr << "Checked " << counted(files.size(), "file") << ": "
                  << (problems.empty() ? "no problems" : counted(problems.size(), "problem")) << ".\n";
    }
    return errors > 0 ? Exit::Invalid : Exit::Fine;
}

} // namespace copse::cli
