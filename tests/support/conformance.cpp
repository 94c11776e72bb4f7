#include "support/conformance.h"

#include "support/suite.h"
#include "support/text.h"

#include <copse/tools/analysis.h>
#include <copse/write/export.h>

#include <filesystem>

namespace copse::test {

void addConformanceRows() {
    QTest::addColumn<std::string>("path");
    for (const std::string& path : sourceFiles("schemas/conformance", ".json")) {
        QTest::newRow(std::filesystem::path(path).stem().string().c_str()) << path;
    }
}

std::string writeTrees(const Json& conformanceCase, Scratch& scratch) {
    for (const JsonMember& file : conformanceCase["files"].members()) {
        scratch.write(file.key, file.value.dump());
    }
    return scratch.write("main.bt.json", conformanceCase["tree"].dump());
}

std::string exportOf(const Json& conformanceCase) {
    Scratch scratch;
    return *exportTree(writeTrees(conformanceCase, scratch));
}

std::map<std::string, NodeKind> gameTypesOf(const Json& conformanceCase) {
    Scratch scratch;
    std::map<std::string, NodeKind> kinds;
    for (const TreeAnalysis::File& file : analyze(writeTrees(conformanceCase, scratch)).trees) {
        for (const NodeType& type : analyze(file.path).gameTypes) {
            kinds.emplace(type.name, type.kind);
        }
    }
    return kinds;
}

char letterFor(const Json& script, const std::string& path, const std::string& type, std::int64_t tick) {
    for (const std::string& name : {path, path.substr(path.rfind('/') + 1), type}) {
        if (const std::string& letters = script["leaves"][name].text(); !letters.empty()) {
            return letters[std::min<std::size_t>(tick, letters.size()) - 1];
        }
    }
    return 'S';
}

} // namespace copse::test
