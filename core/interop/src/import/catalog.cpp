#include "import/catalog.h"

#include <copse/base/messages.h>
#include <copse/json/literals.h>
#include <copse/runtime/names.h>

namespace copse::interop {
namespace {

bool takesChildren(NodeKind kind) {
    return kind == NodeKind::Composite || kind == NodeKind::Decorator;
}

} // namespace

Catalog::Catalog(Foreign& foreign, Typing& typing) : foreign_(&foreign), typing_(&typing) {
    for (const auto& [name, model] : foreign.models) {
        Entry& entry = entries_[name];
        entry.model = &model;
        entry.kind = model.kind;
        for (const Port& port : model.ports) {
            typing.declare(entry.params.try_emplace(port.name, Param{port, typing.add()}).first->second.slot, port);
        }
    }
}

Catalog::Param& Catalog::paramOf(const ForeignNode& node, const Attribute& attribute) {
    std::map<std::string, Param>& params = entries_[node.type].params;
    const auto found = params.find(attribute.name);
    return found != params.end()
               ? found->second
               : params.emplace(attribute.name, Param{{attribute.name}, typing_->add()}).first->second;
}

void Catalog::keep(const ForeignNode& node) {
    Entry& entry = entries_[node.type];
    entry.kind = entry.kind ? entry.kind : node.kind;
    entry.hasManyChildren |= node.enabledChildren() > 1;
    Shape& shape = node.children.empty() ? entry.asLeaf : entry.asParent;
    shape.firstUse = shape.firstUse.value_or(node.origin);
    if (entry.model == nullptr || !entry.model->kind) {
        foreign_->differ(node.origin, quote(node.type) + " is declared nowhere, so it becomes a game node whose "
                                                         "declaration follows from how it is used");
    } else if (entry.model->onlyIfUsed) {
        const std::string& why = entry.model->description;
        foreign_->differ(node.origin,
                         quote(node.type) +
                             " has no exact equal, with the attributes and children that it has here, so it is kept as "
                             "a game node. Until your game registers it, it does not do its job: a stand-in " +
                             (node.children.empty() ? "gives a set result" : "runs its children as a Sequence would") +
                             (why.empty() ? "" : ". In the source: " + why.substr(0, why.find('\n'))));
    }
}

ParamType Catalog::describe(const std::string& owner, const Param& param, const Origin& origin) {
    const Port& port = param.port;
    ParamType described{.name = port.name,
                        .type = typing_->typeOf(param.slot),
                        .description = port.description,
                        .direction = port.direction};
    const std::string subject = quote(port.name) + " of " + quote(owner);
    if (port.type && *port.type != described.type) {
        foreign_->differ(origin, subject + " is declared as " + quote(port.type->name()) +
                                     ", but its values and keys "
                                     "make it " +
                                     quote(described.type.name()));
    }
    if (port.initial && (port.initial->isKey() || port.direction != Direction::In)) {
        foreign_->differ(origin, "the default of " + subject +
                                     " names a key, so each node that relies on it now names "
                                     "that key itself");
    } else if (const std::optional<Json> literal =
                   port.initial ? literalAs(described.type.kind(), *port.initial) : std::nullopt) {
        described.defaultValue = readQuietly(*literal, described.type);
    }
    return described;
}

NodeType Catalog::describe(const std::string& name, const Entry& entry, const Origin& origin) {
    NodeType type{.name = name};
    if (entry.model != nullptr) {
        type.description = entry.model->description;
        type.category = entry.model->category;
    }
    for (const auto& [port, param] : entry.params) {
        type.params.push_back(describe(name, param, origin));
    }
    return type;
}

void Catalog::declare(const std::string& name, Entry& entry, std::vector<NodeType>& types) {
    const bool isUsed = entry.asLeaf.firstUse || entry.asParent.firstUse;
    if (!isUsed && (entry.model == nullptr || entry.model->onlyIfUsed)) {
        return;
    }
    const bool isDeclaredParent = takesChildren(entry.kind.value_or(NodeKind::Action));
    const bool isParent = isDeclaredParent ? entry.asParent.firstUse || !isUsed : isUsed && !entry.asLeaf.firstUse;
    const bool isComposite = entry.hasManyChildren || entry.kind == NodeKind::Composite;
    const NodeKind parentKind = isComposite ? NodeKind::Composite : NodeKind::Decorator;
    const NodeKind leafKind = entry.kind == NodeKind::Condition ? NodeKind::Condition : NodeKind::Action;
    Shape& main = isParent ? entry.asParent : entry.asLeaf;
    Shape& other = isParent ? entry.asLeaf : entry.asParent;
    const bool hasPlace = entry.model != nullptr && !entry.model->origin.file.empty();
    const Origin origin = hasPlace ? entry.model->origin : main.firstUse.value_or(Origin());

    NodeType type = describe(name, entry, origin);
    type.kind = isParent ? parentKind : leafKind;
    if (name.starts_with(kBuiltinPrefix)) {
        type.name = names_.take(withUnderscoresFor(".", name));
        foreign_->differ(origin, quote(name) + " is a name that Copse keeps, so it becomes " + quote(type.name));
    }
    if (entry.kind && type.kind != *entry.kind) {
        foreign_->differ(main.firstUse.value_or(origin), quote(name) + " is declared as " + quote(nameOf(*entry.kind)) +
                                                             ", but its number of children makes it " +
                                                             quote(nameOf(type.kind)));
    }
    main.name = type.name;
    types.push_back(type);
    if (other.firstUse) {
        type.category.clear();
        other.name = type.name = names_.take(type.name + (isParent ? "Leaf" : "Parent"));
        type.kind = isParent ? leafKind : parentKind;
        foreign_->differ(*other.firstUse, quote(name) + " is used both with children and without, so here it becomes " +
                                              quote(other.name));
        types.push_back(std::move(type));
    }
}

std::vector<NodeType> Catalog::declare() {
    for (const auto& [name, entry] : entries_) {
        names_.reserve(name);
    }
    std::vector<NodeType> types;
    for (auto& [name, entry] : entries_) {
        declare(name, entry, types);
    }
    return types;
}

const std::string& Catalog::typeNameOf(const ForeignNode& node) const {
    const Entry& entry = entries_.at(node.type);
    return node.children.empty() ? entry.asLeaf.name : entry.asParent.name;
}

} // namespace copse::interop
