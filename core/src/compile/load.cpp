#include <copse/load.h>
#include <copse/tools/analysis.h>

#include "advice/advice.h"
#include "compile/project.h"
#include "runtime/stand_in.h"

#include <algorithm>

namespace copse {

Sources sourcesHolding(std::string_view bytes, const std::string& path) {
    return {[bytes, path](const std::string& wanted) {
        Result<std::string> found;
        if (wanted == path) {
            found.value = bytes;
        } else {
            ProblemSink(found.problems, wanted)
                .error({}, "a tree in memory cannot refer to other files; `copse export` puts them all in one");
        }
        return found;
    }};
}

Result<Program> compile(const std::string& path, const RegistryBase& registry, const Sources& sources) {
    detail::Project project(path, sources, &registry);
    Result<Program> result{std::nullopt, project.takeProblems()};
    if (!hasErrors(result.problems)) {
        result.value.emplace(detail::emitCode(project.files()));
    }
    return result;
}

const TreeAnalysis::File* TreeAnalysis::findTree(std::string_view path) const {
    const auto found = std::ranges::find(trees, path, &File::path);
    return found != trees.end() ? &*found : nullptr;
}

TreeAnalysis analyze(const std::string& path, const Sources& sources, const RegistryBase* registry) {
    detail::Project project(path, sources, registry);
    TreeAnalysis analysis;
    analysis.problems = project.takeProblems();
    if (registry != nullptr) {
        analysis.gameTypes = registry->nodeTypes();
    }
    const std::deque<detail::TreeFile>& trees = project.files()->trees;
    if (trees.empty()) {
        return analysis;
    }
    analysis.advice = detail::findMistakes(*project.files(), !hasErrors(analysis.problems));
    analysis.keys = trees.front().keys.declared;
    for (const auto& [name, type] : trees.front().declarations.types) {
        if (type) {
            analysis.types.push_back(*type);
        }
    }
    for (const auto& [name, type] : trees.front().declarations.nodes) {
        if (type && (registry == nullptr || registry->find(name) == nullptr)) {
            analysis.gameTypes.push_back(*type);
        }
    }
    for (const detail::TreeFile& tree : trees) {
        TreeAnalysis::File& file = analysis.trees.emplace_back(TreeAnalysis::File{tree.path, {}});
        std::ranges::copy_if(tree.keys.declared, std::back_inserter(file.params),
                             [](const KeyInfo& key) { return key.scope == Scope::Param; });
    }
    if (registry != nullptr && !hasErrors(analysis.problems)) {
        analysis.program.emplace(detail::emitCode(project.files()));
    }
    return analysis;
}

Result<Program> compileWithoutGame(const std::string& path, const Sources& sources) {
    RegistryBase standIns;
    detail::standInForAll(standIns);
    return compile(path, standIns, sources);
}

} // namespace copse
