#include "import/calls.h"

#include <copse/base/limits.h>
#include <copse/base/messages.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace copse::interop {

Calls::Calls(Foreign& foreign) : foreign_(&foreign), isCalled_(foreign.trees.size()), isOrdered_(foreign.trees.size()) {
    for (std::size_t index = 0; index < foreign.trees.size(); ++index) {
        const ForeignTree& tree = foreign.trees[index];
        if (!indexOf_.insert_or_assign(tree.reference, index).second) {
            foreign.differ(tree.origin, "an earlier tree is also called " + quote(tree.reference) +
                                            "; both are imported, and calls go to this one");
        }
    }
    standInForMissing();
    for (std::size_t index = 0; index < foreign.trees.size(); ++index) {
        visit(index, foreign.trees[index].origin);
    }
}

void Calls::standInForMissing() {
    for (ForeignTree& tree : foreign_->trees) {
        forEachForeignNode(tree, [this](ForeignNode& node) {
            if (node.isCall && !indexOf_.contains(node.type)) {
                node.isCall = false;
                foreign_->subtreeModels.try_emplace(node.type, Model{.origin = node.origin});
                foreign_->warn(node.origin, "the subtree " + quote(node.type) +
                                                " was not found, so a game action of that name stands in for it");
            }
        });
    }
    for (auto [name, model] : foreign_->subtreeModels) {
        if (!indexOf_.contains(name)) {
            model.kind = NodeKind::Action;
            model.category = kMissingSubtrees;
            foreign_->differ(model.origin, "the subtree " + quote(name) + " is declared as a game action");
            foreign_->addModel(name, std::move(model));
        }
    }
}

void Calls::visit(std::size_t tree, const Origin& caller) {
    if (isOrdered_[tree]) {
        return;
    }
    if (const auto again = std::ranges::find(path_, tree); again != path_.end()) {
        std::string cycle;
        std::for_each(again, path_.end(), [&](std::size_t each) { cycle += foreign_->trees[each].name + " -> "; });
        Foreign::fail(caller, "the subtrees form a cycle: " + cycle + foreign_->trees[tree].name);
    }
    if (path_.size() >= kMaxTreeLevels) {
        Foreign::fail(caller, overLimit("the subtrees are", kMaxLevelsText));
    }
    std::vector<const ForeignNode*> calls; // Gathered first, so that the stack holds one tree's depth at most.
    forEachForeignNode(std::as_const(foreign_->trees[tree]), [&calls](const ForeignNode& node) {
        if (node.isCall) {
            calls.push_back(&node);
        }
    });
    path_.push_back(tree);
    for (const ForeignNode* call : calls) {
        isCalled_[calleeOf(*call)] = true;
        visit(calleeOf(*call), call->origin);
    }
    path_.pop_back();
    isOrdered_[tree] = true;
    order_.push_back(tree);
}

std::size_t Calls::mainTree() const {
    const auto named = indexOf_.find(foreign_->main);
    if (named != indexOf_.end() && !foreign_->main.empty()) {
        return named->second;
    }
    const auto rank = [this](std::size_t tree) {
        return std::tuple(isCalled_[tree], foreign_->trees[tree].isSecondary, tree);
    };
    return order_.empty() ? 0 : std::ranges::min(order_, {}, rank);
}

} // namespace copse::interop
