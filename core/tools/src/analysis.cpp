#include <copse/tools/analysis.h>

#include "advice/advice.h"

#include <copse/load/project.h>

#include <algorithm>

namespace copse {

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

} // namespace copse
