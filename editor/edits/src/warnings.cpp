#include "edits/warnings.h"

#include <algorithm>

namespace copse::editor {

std::vector<std::string> codesOn(const TreeDocument& document, const std::string& id) {
    std::vector<std::string> codes;
    for (const Problem& problem : document.problems()) {
        // A warning about no node, such as of an unused key, is the root's to silence.
        const bool isOnRoot = problem.node.empty() && document.root() != nullptr && document.root()->id == id;
        if (!problem.code.empty() && problem.file == document.path() && (problem.node == id || isOnRoot) &&
            std::ranges::find(codes, problem.code) == codes.end()) {
            codes.push_back(problem.code);
        }
    }
    return codes;
}

void toggleSilence(TreeDocument& document, const std::string& id) {
    const std::vector<std::string> codes = codesOn(document, id);
    document.edit(codes.empty() ? QObject::tr("Show Warnings") : QObject::tr("Silence Warnings"), [&](Draft& draft) {
        if (Node* node = draft.findNode(id); node != nullptr && codes.empty()) {
            node->silence.clear();
        } else if (node != nullptr) {
            node->silence.insert(node->silence.end(), codes.begin(), codes.end());
        }
    });
}

} // namespace copse::editor
