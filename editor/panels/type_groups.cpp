#include "panels/type_groups.h"

#include "document/text.h"

#include <algorithm>

namespace copse::editor {
namespace {

QString titleFor(const NodeType& type) {
    if (!type.category.empty()) {
        return toQt(type.category);
    }
    if (type.builtin && type.arity.max == 0) {
        return QObject::tr("Basics");
    }
    switch (type.kind) {
    case NodeKind::Composite: return QObject::tr("Composites");
    case NodeKind::Decorator: return QObject::tr("Decorators");
    case NodeKind::Condition: return QObject::tr("Conditions");
    default: return QObject::tr("Actions");
    }
}

} // namespace

std::vector<TypeGroup> typeGroupsOf(const TreeDocument& document) {
    std::vector<TypeGroup> groups;
    const auto add = [&groups](const NodeType& type) {
        const QString title = titleFor(type);
        const auto group = std::ranges::find(groups, title, &TypeGroup::title);
        (group != groups.end() ? *group : groups.emplace_back(TypeGroup{title, {}})).types.push_back(&type);
    };
    // Every tree needs composites, so they lead; the game's own words come before the rarer built-ins.
    for (const NodeType& type : builtinNodeTypes()) {
        if (type.kind == NodeKind::Composite) {
            add(type);
        }
    }
    std::ranges::for_each(document.analysis().gameTypes, add);
    for (const NodeType& type : builtinNodeTypes()) {
        if (type.kind != NodeKind::Composite) {
            add(type);
        }
    }
    return groups;
}

} // namespace copse::editor
