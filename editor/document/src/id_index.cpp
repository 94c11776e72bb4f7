#include "document/id_index.h"

#include <algorithm>

namespace copse::editor {

IdIndex::IdIndex(const Content& content) {
    qsizetype count = 0;
    forEachNodeIn(content, [&count](const Node&) { ++count; });
    entries_.reserve(count);
    for (const Node* top : content.tops()) {
        add(*top, nullptr, 1);
    }
}

IdIndex::Entry IdIndex::find(std::string_view id) const {
    return entries_.value(id);
}

const Node* IdIndex::topOf(std::string_view id) const {
    const Entry entry = find(id);
    return entry.parent != nullptr ? topOf(entry.parent->id) : entry.node;
}

void IdIndex::add(const Node& node, const Node* parent, std::size_t level) {
    entries_.emplace(node.id, Entry{&node, parent});
    levels_ = std::max(levels_, level);
    for (const Node& child : node.children) {
        add(child, &node, level + 1);
    }
}

} // namespace copse::editor
