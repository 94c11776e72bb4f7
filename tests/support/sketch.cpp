#include "support/sketch.h"

#include <QtGlobal>

#include <algorithm>

namespace copse::test {
namespace {

std::string withChildren(std::string text, const Node& node, std::string (*describe)(const Node&)) {
    for (const Node& child : node.children) {
        text += &child == &node.children.front() ? '(' : ' ';
        text += describe(child);
    }
    return node.children.empty() ? text : text + ')';
}

Node takeNode(std::string_view& rest) {
    Node node;
    node.id = rest.substr(0, rest.find_first_of("( )"));
    rest.remove_prefix(node.id.size());
    if (rest.starts_with('(')) {
        while (!rest.starts_with(')')) {
            rest.remove_prefix(1);
            node.children.push_back(takeNode(rest));
        }
        rest.remove_prefix(1);
    }
    // By the id, so that a node keeps its type when it gains or loses children.
    node.type = node.id.front() <= 'Z' ? "Sequence" : "Success";
    return node;
}

} // namespace

std::string sketchOf(const Node& node) {
    std::string values;
    for (const Json* list : {&node.params, &node.args}) {
        for (const JsonMember& member : list->members()) {
            const std::string* expression = expressionOf(member.value);
            values += values.empty() ? '{' : ' ';
            values += member.key + '=' + (expression != nullptr ? *expression : member.value.dump());
        }
    }
    std::ranges::replace(values, '"', '\'');
    return withChildren((node.disabled ? "-" : "") + node.type + (values.empty() ? "" : values + '}'), node, sketchOf);
}

std::string outlineOf(const Node& node) {
    return withChildren(node.id, node, outlineOf);
}

Document treeFrom(std::string_view outline) {
    Document document;
    document.root = takeNode(outline);
    return document;
}

Node& nodeIn(Document& document, std::string_view id) {
    Node* found = nullptr;
    if (document.root) {
        forEachNode(*document.root, [&](Node& node) { found = node.id == id ? &node : found; });
    }
    if (found == nullptr) {
        qFatal("No node %s", std::string(id).c_str());
    }
    return *found;
}

} // namespace copse::test
