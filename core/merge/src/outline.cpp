#include "outline.h"

#include <copse/base/messages.h>

#include <algorithm>

namespace copse::interop {
namespace {

/// For each number, the length of the longest rising run that ends with it.
std::vector<std::size_t> risingRuns(const std::vector<std::ptrdiff_t>& numbers) {
    std::vector<std::size_t> lengths;
    lengths.reserve(numbers.size());
    std::vector<std::ptrdiff_t> lowestEnds;
    for (const std::ptrdiff_t number : numbers) {
        const auto slot = static_cast<std::size_t>(std::ranges::lower_bound(lowestEnds, number) - lowestEnds.begin());
        lowestEnds.resize(std::max(lowestEnds.size(), slot + 1));
        lowestEnds[slot] = number;
        lengths.push_back(slot + 1);
    }
    return lengths;
}

} // namespace

Outline::Outline(const Document& document) {
    if (document.root) {
        add(*document.root, {});
    }
}

void Outline::add(const Node& node, const std::string& parent) {
    entries_[parent].children.push_back(node.id);
    entries_[node.id] = {static_cast<const NodeFields&>(node), parent};
    for (const Node& child : node.children) {
        add(child, node.id);
    }
}

const Ids& Outline::childrenOf(const std::string& id) const {
    static const Ids none;
    const auto found = entries_.find(id);
    return found != entries_.end() ? found->second.children : none;
}

Ids Outline::below(const std::string& id) const {
    Ids all;
    for (Ids waiting(childrenOf(id).rbegin(), childrenOf(id).rend()); !waiting.empty();) {
        const Ids& children = childrenOf(all.emplace_back(std::move(waiting.back())));
        waiting.pop_back();
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return all;
}

bool Outline::isWithin(std::string id, const std::string& branch) const {
    while (id != branch && !id.empty()) {
        id = entries_.at(id).parent;
    }
    return id == branch;
}

std::string Outline::before(const std::string& id) const {
    const Ids& siblings = childrenOf(entries_.at(id).parent);
    const auto place = std::ranges::find(siblings, id);
    return place == siblings.begin() ? "" : *std::prev(place);
}

std::string Outline::mention(const std::string& id) const {
    if (id.empty()) {
        return "the top";
    }
    const NodeFields& node = entries_.at(id).fields;
    return quote(nodeTitle(node)) + (node.name.empty() ? " (" + id + ')' : "");
}

void Outline::detach(const std::string& id) {
    std::erase(entries_.at(entries_.at(id).parent).children, id);
}

void Outline::attach(const std::string& id, const std::string& parent, const std::string& after) {
    Ids& siblings = entries_.at(parent).children;
    const auto previous = std::ranges::find(siblings, after);
    const auto place = previous == siblings.end() ? previous : std::next(previous);
    siblings.insert(after.empty() ? siblings.begin() : place, id);
    entries_.at(id).parent = parent;
}

std::optional<Node> Outline::root() const {
    return childrenOf({}).empty() ? std::nullopt : std::optional(branch(childrenOf({}).front()));
}

Node Outline::branch(const std::string& id) const {
    Node node{entries_.at(id).fields, {}, {}, {}};
    for (const std::string& child : childrenOf(id)) {
        node.children.push_back(branch(child));
    }
    return node;
}

Shuffle::Shuffle(const Ids& earlier, const Ids& later) : stayed(later.size()), surelyMoved(later.size(), true) {
    std::map<std::string_view, std::ptrdiff_t> positions;
    for (const std::string& id : earlier) {
        positions.emplace(id, std::ssize(positions));
    }
    std::vector<std::size_t> common;
    std::vector<std::ptrdiff_t> former;
    for (std::size_t index = 0; index < later.size(); ++index) {
        if (const auto found = positions.find(later[index]); found != positions.end()) {
            common.push_back(index);
            former.push_back(found->second);
        }
    }
    std::vector<std::ptrdiff_t> mirrored(former.size());
    std::transform(former.rbegin(), former.rend(), mirrored.begin(), std::negate());
    const std::vector<std::size_t> upTo = risingRuns(former);
    const std::vector<std::size_t> from = risingRuns(mirrored);
    const std::size_t longest = upTo.empty() ? 0 : std::ranges::max(upTo);
    std::size_t wanted = longest;
    for (std::size_t index = common.size(); index-- > 0;) {
        surelyMoved[common[index]] = upTo[index] + from[common.size() - 1 - index] - 1 < longest;
        if (upTo[index] == wanted) {
            stayed[common[index]] = static_cast<std::size_t>(former[index]);
            --wanted;
        }
    }
}

} // namespace copse::interop
