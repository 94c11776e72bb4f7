#include "import/foreign.h"

#include <copse/base/limits.h>
#include <copse/base/messages.h>

#include <algorithm>

namespace copse::interop {

const Attribute* ForeignNode::find(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
    return found != attributes.end() ? &*found : nullptr;
}

std::size_t ForeignNode::enabledChildren() const {
    return static_cast<std::size_t>(std::ranges::count(children, false, &ForeignNode::isDisabled));
}

void Foreign::differ(const Origin& origin, const std::string& text) {
    const auto [entry, isNew] = differenceByText_.try_emplace(text, differences_.size());
    if (isNew) {
        differences_.push_back({text, {}});
    }
    differences_[entry->second].origins.push_back(origin);
}

void Foreign::warn(const Origin& origin, std::string message) {
    differ(origin, message);
    ProblemSink(problems, origin.file).warning(origin.place, std::move(message));
}

void Foreign::fail(const Origin& origin, std::string message) {
    throw ImportError{{{Severity::Error, origin.file, origin.place, {}, std::move(message)}}};
}

void Foreign::count(const Origin& origin, std::size_t level) {
    ++nodeCount_;
    if (level > kMaxTreeLevels) {
        fail(origin, overLimit("the tree is", kMaxLevelsText));
    }
    if (nodeCount_ > kMaxTreeNodes) {
        fail(origin, overLimit("the trees are", kMaxNodesText));
    }
}

void Foreign::addModel(const std::string& name, Model model) {
    if (name.empty()) {
        fail(model.origin, "this node type has no name");
    }
    const auto first = models.find(name);
    if (first == models.end()) {
        models.emplace(name, std::move(model));
    } else if (first->second.kind != model.kind ||
               !std::ranges::is_permutation(first->second.ports, model.ports, {}, &Port::name, &Port::name)) {
        differ(model.origin, quote(name) + " is declared again, in another way; the first declaration counts");
    }
}

} // namespace copse::interop
