#include "document/delta.h"

#include <algorithm>

namespace copse::editor {
namespace {

const NodeFields& fieldsOf(const Node& node) {
    return node;
}

Node withoutChildren(const Node& node) {
    return {fieldsOf(node), {}, node.place, node.typePlace};
}

bool sameBranch(const Node& a, const Node& b) {
    return fieldsOf(a) == fieldsOf(b) && std::ranges::equal(a.children, b.children, sameBranch);
}

} // namespace

Delta::Delta(const Content& from, const IdIndex& index, const Content& to) {
    if (Outline outline = outlineOf(to); outline != outlineOf(from)) {
        outline_ = std::move(outline);
    }
    forEachNodeIn(to, [&](const Node& node) {
        const Node* former = index.find(node.id).node;
        if (former == nullptr || fieldsOf(*former) != fieldsOf(node) ||
            !std::ranges::equal(former->children, node.children, {}, &Node::id, &Node::id)) {
            Record record{withoutChildren(node), {}};
            std::ranges::transform(node.children, std::back_inserter(record.children), &Node::id);
            records_.emplace(node.id, std::move(record));
        }
    });
}

Content Delta::applyTo(const Content& from, const IdIndex& index) const {
    Outline outline = outline_ ? *outline_ : outlineOf(from);
    Content content{{std::move(outline.file), std::nullopt, std::nullopt}, {}, std::move(outline.notes)};
    if (!outline.root.empty()) {
        content.file.root = build(outline.root, index);
    }
    for (const auto& [id, pin] : outline.loose) {
        content.loose.push_back({pin, build(id, index)});
    }
    return content;
}

void Delta::rewrite(const std::function<void(DocumentFields&)>& changeFile,
                    const std::function<void(NodeFields&)>& changeNode) {
    if (outline_) {
        changeFile(outline_->file);
    }
    for (auto& [id, record] : records_) {
        changeNode(record.childless);
    }
}

Delta::Outline Delta::outlineOf(const Content& content) {
    const DocumentFields& file = content.file;
    Outline outline{file, content.file.root ? content.file.root->id : std::string(), {}, content.notes};
    for (const LooseBranch& branch : content.loose) {
        outline.loose.emplace_back(branch.root.id, branch.pin);
    }
    return outline;
}

Node Delta::build(const std::string& id, const IdIndex& index) const {
    if (const auto changed = records_.find(id); changed != records_.end()) {
        Node node = changed->second.childless;
        node.children.reserve(changed->second.children.size());
        for (const std::string& child : changed->second.children) {
            node.children.push_back(build(child, index));
        }
        return node;
    }
    const Node& former = *index.find(id).node;
    Node node = withoutChildren(former);
    node.children.reserve(former.children.size());
    for (const Node& child : former.children) {
        node.children.push_back(build(child.id, index));
    }
    return node;
}

bool runAlike(const Content& a, const Content& b) {
    const std::optional<Node>& first = a.file.root;
    const std::optional<Node>& second = b.file.root;
    return static_cast<const DocumentFields&>(a.file) == b.file &&
           (first && second ? sameBranch(*first, *second) : !first && !second);
}

} // namespace copse::editor
