#include "delta.h"

#include <algorithm>

namespace copse::editor {
namespace {

const NodeFields& fieldsOf(const Node& node) {
    return node;
}

Node withoutChildren(const Node& node) {
    return {fieldsOf(node), {}, node.place, node.typePlace};
}

} // namespace

Delta::Delta(const Content& from, const IdIndex& index, const Content& to) {
    if (Outline outline = outlineOf(to); outline != outlineOf(from)) {
        outline_ = std::move(outline);
    }
    for (const Node* top : to.tops()) {
        compare(*top, index.find(top->id).node, index);
    }
}

void Delta::compare(const Node& node, const Node* former, const IdIndex& index) {
    const bool hasSameChildren =
        former != nullptr && std::ranges::equal(former->children, node.children, {}, &Node::id, &Node::id);
    if (!hasSameChildren || fieldsOf(*former) != fieldsOf(node)) {
        record(node);
    }
    for (std::size_t at = 0; const Node& child : node.children) {
        compare(child, hasSameChildren ? &former->children[at++] : index.find(child.id).node, index);
    }
}

void Delta::record(const Node& node) {
    Record record{withoutChildren(node), {}};
    std::ranges::transform(node.children, std::back_inserter(record.children), &Node::id);
    records_.emplace(node.id, std::move(record));
}

Delta Delta::inverse(const Content& from, const IdIndex& index, const IdIndex& indexAfter) const {
    Delta back;
    back.outline_ = outline_ ? std::optional(outlineOf(from)) : std::nullopt;
    // What is gone was a top, or the child of a node that changed or is gone too.
    std::vector<const Node*> suspects = from.tops();
    const auto keep = [&](const Node& node) {
        back.record(node);
        std::ranges::transform(node.children, std::back_inserter(suspects), [](const Node& child) { return &child; });
    };
    for (const auto& [id, changed] : records_) {
        if (const Node* former = index.find(id).node) {
            keep(*former);
        }
    }
    while (!suspects.empty()) {
        const Node* suspect = suspects.back();
        suspects.pop_back();
        if (indexAfter.find(suspect->id).node == nullptr) {
            keep(*suspect);
        }
    }
    return back;
}

Ids Delta::ids() const {
    Ids ids;
    std::ranges::transform(records_, std::back_inserter(ids), [](const auto& record) { return record.first; });
    return ids;
}

Content Delta::applyTo(const Content& from, const IdIndex& index) const {
    Outline outline = outline_ ? *outline_ : outlineOf(from);
    Content content{{std::move(outline.file), std::nullopt, std::nullopt, {}}, {}, std::move(outline.notes)};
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

} // namespace copse::editor
