// Declaring nodes, and loading trees.

#include "hooks.h"

#include <copse/tools/reading.h>

#include <algorithm>
#include <set>

using namespace copse;
using namespace copse::c;

namespace {

const Type& needType(const copse_registry& registry, const char* name) {
    const auto found = std::ranges::find(registry.types, std::string_view(needText(name, "the type")), &Type::name);
    if (found == registry.types.end()) {
        std::vector<std::string_view> known;
        std::ranges::transform(registry.types, std::back_inserter(known), &Type::name);
        throw std::invalid_argument("unknown type " + quote(name) + suggestion(name, known));
    }
    return *found;
}

void addType(copse_registry* registry, const Type& type) {
    std::vector<Type>& types = need(registry, "the registry").types;
    if (type.name().empty() || std::ranges::find(types, type.name(), &Type::name) != types.end()) {
        throw std::invalid_argument("the type name " + quote(type.name()) + " is empty or already in use");
    }
    types.push_back(type);
}

template <class Enum>
Enum needConstant(std::int32_t given, Enum last, const char* what) {
    if (given < 0 || given > static_cast<std::int32_t>(last)) {
        throw std::invalid_argument(std::to_string(given) + " is not " + what);
    }
    return static_cast<Enum>(given);
}

/// One function gets both parameters and fields by name.
std::string needFreeName(const NodeDefinition& definition, const char* name) {
    if (definition.type.findParam(needText(name, "the name")) != nullptr ||
        std::ranges::count(definition.state, name, &StateField::name) > 0) {
        throw std::invalid_argument(definition.type.name + " already has a parameter or state field " + quote(name));
    }
    return name;
}

void needRunsOn(const NodeDefinition& definition) {
    if (definition.type.kind == NodeKind::Condition) {
        throw std::invalid_argument(definition.type.name + " is a condition, so it has only a tick hook, and no state");
    }
}

copse_tree* treeFrom(Result<Tree<Subject>> loaded) {
    requireAndWarn(loaded.problems);
    return new copse_tree{std::move(*loaded)};
}

} // namespace

copse_registry* copse_registry_new() {
    return guarded([] { return new copse_registry; });
}

void copse_registry_free(copse_registry* registry) {
    delete registry;
}

bool copse_registry_add_enum(copse_registry* registry, const char* name, const char* const* values, size_t count) {
    return succeeds([&] {
        std::vector<std::string> names;
        names.reserve(count);
        for (const char* value : std::span(&need(values, "the list of values"), count)) {
            names.emplace_back(needText(value, "a value"));
        }
        if (const std::set different(names.begin(), names.end());
            different.empty() || different.size() != count || different.contains("")) {
            throw std::invalid_argument("an enum needs values, each with a name of its own");
        }
        addType(registry, Type::enumeration(needText(name, "the name"), std::move(names)));
    });
}

bool copse_registry_add_handle(copse_registry* registry, const char* name) {
    return succeeds([&] { addType(registry, Type::handle(needText(name, "the name"))); });
}

copse_node* copse_registry_add(copse_registry* registry, const char* name, int32_t kind, const char* description,
                               const char* category) {
    return guarded([&] {
        NodeDefinition& definition =
            need(registry, "the registry")
                .nodes.add(needText(name, "the name"), needConstant(kind, NodeKind::Action, "a kind of node"),
                           textOr(description));
        definition.type.category = textOr(category);
        return &registry->handles.emplace_back(copse_node{registry, &definition});
    });
}

bool copse_registry_on_report(copse_registry* registry, copse_report_handler handler, void* data) {
    return succeeds([&] {
        const auto pass = [handler, data](void* subject, const Report& report) {
            if (static_cast<Subject*>(subject)->isInUse()) {
                handler(static_cast<Subject*>(subject)->context(), report.kind == Report::Kind::Error,
                        std::string(report.message).c_str(), report.text().c_str(), data);
            }
        };
        need(registry, "the registry")
            .nodes.setReportHandler(handler != nullptr ? pass : RegistryBase::ReportHandler());
    });
}

char* copse_registry_node_file(const copse_registry* registry) {
    return guarded([&] { return copyOut(writeNodeFile(need(registry, "the registry").nodes.nodeTypes())); });
}

bool copse_node_add_param(copse_node* node, const copse_param* param) {
    return succeeds([&] {
        NodeDefinition& definition = *need(node, "the node type").definition;
        ParamType added{.name = needFreeName(definition, need(param, "the parameter").name),
                        .type = needType(*node->registry, param->type),
                        .direction = needConstant(param->direction, Direction::InOut, "a direction")};
        added.required = param->required || added.direction == Direction::InOut;
        if (param->default_value != nullptr) {
            added.defaultValue = fromC(*param->default_value, added.type, added.name);
        }
        const auto bound = [](const double* number) {
            return number != nullptr ? std::optional(*number) : std::nullopt;
        };
        definition.addParam(std::move(added), {textOr(param->description), bound(param->min), bound(param->max)});
    });
}

bool copse_node_add_state(copse_node* node, const char* name, const char* type) {
    return succeeds([&] {
        NodeDefinition& definition = *need(node, "the node type").definition;
        needRunsOn(definition);
        const Type& fieldType = needType(*node->registry, type);
        if (fieldType.kind() == TypeKind::Trigger || fieldType.kind() == TypeKind::Enum) {
            throw std::invalid_argument("a state field cannot be a trigger or an enum; use a bool, an int or a string");
        }
        definition.addState(needFreeName(definition, name), fieldType);
    });
}

bool copse_node_set_hook(copse_node* node, int32_t when, copse_hook hook, void* data) {
    return succeeds([&] {
        NodeDefinition& definition = *need(node, "the node type").definition;
        if (needConstant<std::int32_t>(when, COPSE_ON_END, "a hook") != COPSE_ON_TICK) {
            needRunsOn(definition);
        }
        *std::array{&definition.start, &definition.tick, &definition.halt, &definition.end}.at(when) =
            hookFor(when, hook, data);
    });
}

copse_tree* copse_tree_load(const copse_registry* registry, const char* bytes, size_t size, const char* name) {
    return guarded([&] {
        return treeFrom(loadBytes(needBytes(bytes, size), need(registry, "the registry").nodes, textOr(name, "tree")));
    });
}

copse_tree* copse_tree_load_file(const copse_registry* registry, const char* path) {
    return guarded([&] { return treeFrom(load(needText(path, "the path"), need(registry, "the registry").nodes)); });
}

void copse_tree_free(copse_tree* tree) {
    delete tree;
}
