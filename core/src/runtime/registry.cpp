#include <copse/registry.h>

#include "expr/compile.h"
#include "runtime/memory.h"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace copse {
namespace {

[[noreturn]] void refuse(const NodeType& type, std::string_view member, std::string_view cause) {
    throw std::invalid_argument("node type " + quote(type.name) + ", " + quote(member) + ": " + std::string(cause));
}

} // namespace

std::uint32_t NodeDefinition::addParam(ParamType param, const ParamOptions& options) {
    if (type.findParam(param.name) != nullptr) {
        refuse(type, param.name, "the parameter is declared twice");
    }
    if (options.type) {
        if (zeroValue(*options.type).index() != zeroValue(param.type).index()) {
            refuse(type, param.name, "its C++ type cannot hold " + detail::withArticle(*options.type));
        }
        param.type = *options.type;
    }
    if (param.type.kind() == TypeKind::Enum && param.type.enumValues().empty()) {
        refuse(type, param.name, "an enum needs its names: give {.type = Type::enumeration(...)}");
    }
    if (param.defaultValue && !convertValue(*param.defaultValue, param.type)) {
        refuse(type, param.name, "the default is not a value of its enum");
    }
    if (const std::vector<std::string>& values = param.type.enumValues();
        std::set(values.begin(), values.end()).size() < values.size() || std::ranges::count(values, "") > 0) {
        refuse(type, param.name, "each value of its enum needs a name of its own");
    }
    if (param.type.isDeclared() && std::ranges::count(Type::builtins(), param.type.name(), &Type::name) > 0) {
        refuse(type, param.name, "its enum or handle has the name of a built-in type");
    }
    if (options.min && options.max && *options.min > *options.max) {
        refuse(type, param.name, "its min is above its max");
    }
    param.description = options.description;
    param.min = options.min;
    param.max = options.max;
    type.params.push_back(std::move(param));
    return static_cast<std::uint32_t>(type.params.size() - 1);
}

std::uint32_t NodeDefinition::addState(std::string name, const Type& fieldType) {
    if (std::ranges::find(state, name, &StateField::name) != state.end()) {
        refuse(type, name, "the state field is declared twice");
    }
    detail::BlockLayout layout(state.empty() ? 0 : state.back().offset + detail::sizeOf(state.back().type));
    const std::uint32_t offset = layout.reserve(fieldType);
    state.push_back({std::move(name), fieldType.kind() == TypeKind::Enum ? TypeKind::Int : fieldType, offset});
    // Padded as a struct would be, so that the size tells the alignment.
    const std::size_t alignment = layout.size() > sizeof(std::uint32_t) ? sizeof(double) : sizeof(std::uint32_t);
    stateSize = static_cast<std::uint32_t>((layout.size() + alignment - 1) / alignment * alignment);
    return offset;
}

const NodeDefinition* RegistryBase::find(std::string_view name) const {
    const auto found = std::ranges::find(
        definitions_, name, [](const NodeDefinition& definition) { return std::string_view(definition.type.name); });
    return found != definitions_.end() ? &*found : nullptr;
}

const NodeDefinition* RegistryBase::standInFor(NodeKind kind) const {
    const auto found = standIns_.find(kind);
    return found != standIns_.end() ? &found->second : nullptr;
}

NodeDefinition& RegistryBase::addStandIn(NodeKind kind) {
    return standIns_[kind] = NodeDefinition{{.name = "stand-in", .kind = kind}};
}

std::vector<NodeType> RegistryBase::nodeTypes() const {
    std::vector<NodeType> types;
    types.reserve(definitions_.size());
    for (const NodeDefinition& definition : definitions_) {
        types.push_back(definition.type);
    }
    return types;
}

NodeDefinition& RegistryBase::add(std::string name, NodeKind kind, std::string description) {
    if (name.empty() || name.starts_with(kBuiltinPrefix) || find(name) != nullptr) {
        throw std::invalid_argument("node type " + quote(name) + ": the name is empty, reserved or already in use");
    }
    NodeType type{.name = std::move(name), .kind = kind, .description = std::move(description)};
    type.usesWeights = kind == NodeKind::Composite;
    return definitions_.emplace_back(NodeDefinition{std::move(type)});
}

} // namespace copse
