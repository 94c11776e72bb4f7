#include "commands.h"
#include "output.h"

#include <copse/interop/import.h>

#include <iostream>

namespace copse::cli {
namespace {

Json toJson(const interop::Import& imported) {
    Json files = Json::array();
    for (const interop::Import::File& file : imported.files) {
        files.push(
            file.kind == FileKind::Nodes
                ? Json::object({{"name", file.name}, {"types", file.nodes}})
                : Json::object(
                      {{"name", file.name}, {"source", file.source}, {"nodes", file.nodes}, {"added", file.added}}));
    }
    Json differences = Json::array();
    for (const interop::Difference& difference : imported.differences) {
        Json places;
        for (const interop::Origin& origin : difference.origins) {
            places.push(origin.text());
        }
        differences.push(Json::object({{"text", difference.text}, {"places", places}}));
    }
    return Json::object({{"format", imported.format}, {"files", files}, {"differences", differences}});
}

} // namespace

Exit importTrees(const ImportOptions& options) {
    Result<interop::Import> imported = interop::importFiles(options.files);
    if (imported && !options.force) {
        for (const std::string& path : interop::filesInTheWay(*imported, options.folder)) {
            ProblemSink(imported.problems, path)
                .error({}, "another file is there, so nothing is written; --force replaces it");
        }
    }
    if (reportFailure(imported.problems) || reportFailure(interop::writeImport(*imported, options.folder))) {
        return Exit::Invalid;
    }
    std::cout << (options.json ? toJson(*imported).dump() + '\n' : imported->report());
    return Exit::Fine;
}

} // namespace copse::cli
