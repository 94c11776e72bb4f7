#include <copse/registry.h>

#include <copse/base/errors.h>
#include <copse/base/messages.h>
#include <copse/base/numbers.h>
#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/runtime/memory.h>
#include <copse/runtime/names.h>
#include <copse/runtime/type_checks.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cmath>
#include <limits>

namespace copse {
namespace {

NodeKind kindOfDefinition(const NodeDefinition& definition) {
    return definition.type.kind;
}

std::string aboutMember(const NodeType& type, std::string_view member, std::string_view cause) {
    return formatted("node type {q}, {q}: {}", type.name, member, cause);
}

std::string faultOf(const ParamType& param, const ParamOptions& options) {
    const Type& type = options.type ? *options.type : param.type;
    if (!detail::canHold(param.type, type) || type.capacity() > param.type.capacity()) {
        return formatted("its C++ type cannot hold {}", withArticle(type));
    }
    if (std::string problem = detail::problemWithType(type); !problem.empty()) {
        return problem;
    }
    if (param.defaultValue && !convertValue(*param.defaultValue, type)) {
        return type.isCompound() ? "the default does not fit its type" : "the default is not a value of its enum";
    }
    if (options.min && options.max && *options.min > *options.max) {
        return "its min is above its max";
    }
    return {};
}

} // namespace

double detail::widen(float number) {
    std::array<char, 32> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return parseNumber<double>({digits.data(), end}).value_or(static_cast<double>(number));
}

ParamOptions detail::widenBounds(ParamOptions options) {
    for (std::optional<double>* bound : {&options.min, &options.max}) {
        const double number = bound->value_or(0);
        const bool isFloat =
            std::abs(number) <= std::numeric_limits<float>::max() && static_cast<float>(number) == number;
        if (*bound && isFloat) {
            *bound = widen(static_cast<float>(number));
        }
    }
    return options;
}

Type detail::enumTypeOf(std::string_view names) {
    std::vector<std::string> values;
    while (names.find_first_not_of(',') != std::string_view::npos) {
        const std::string_view name = names.substr(0, names.find(','));
        values.emplace_back(name);
        names.remove_prefix(name.size() + 1);
    }
    return Type::enumeration("enum", std::move(values));
}

std::string NodeDefinition::problemWith(const ParamType& param, const ParamOptions& options) const {
    const bool isTaken = type.findParam(param.name) != nullptr;
    const std::string cause = isTaken ? "the parameter is declared twice" : faultOf(param, options);
    return cause.empty() ? cause : aboutMember(type, param.name, cause);
}

std::uint32_t NodeDefinition::addParam(ParamType param, const ParamOptions& options) {
    if (const std::string problem = problemWith(param, options); !problem.empty()) {
        detail::misuse(detail::Misuse::InvalidArgument, problem);
    }
    param.type = options.type.value_or(param.type);
    param.description = options.description;
    param.min = options.min;
    param.max = options.max;
    param.formerly = options.formerly;
    type.params.push_back(std::move(param));
    return static_cast<std::uint32_t>(type.params.size() - 1);
}

std::uint32_t NodeDefinition::addState(std::string name, const Type& fieldType, const StateOptions& options) {
    if (std::ranges::find(state, name, &StateField::name) != state.end()) {
        detail::misuse(detail::Misuse::InvalidArgument, aboutMember(type, name, "the state field is declared twice"));
    }
    const bool isChecked = options.type || fieldType.isCompound();
    if (const std::string cause = isChecked ? faultOf({name, fieldType}, {.type = options.type}) : ""; !cause.empty()) {
        detail::misuse(detail::Misuse::InvalidArgument, aboutMember(type, name, cause));
    }
    const Type& declared = options.type ? *options.type : fieldType;
    detail::BlockLayout layout(state.empty() ? 0 : state.back().offset + state.back().type.size());
    const std::uint32_t offset = layout.reserve(declared);
    state.push_back({std::move(name), declared, offset, options.formerly});
    // Padded as a struct would be, so that the size tells the alignment.
    const std::size_t alignment = layout.size() > sizeof(std::uint32_t) ? sizeof(double) : sizeof(std::uint32_t);
    stateSize = static_cast<std::uint32_t>((layout.size() + alignment - 1) / alignment * alignment);
    return offset;
}

std::uint32_t RegistryBase::newId() {
    static std::atomic<std::uint32_t> last = 0;
    return ++last;
}

const NodeDefinition* RegistryBase::find(std::string_view name) const {
    const auto found = std::ranges::find(
        definitions_, name, [](const NodeDefinition& definition) { return std::string_view(definition.type.name); });
    return found != definitions_.end() ? &*found : nullptr;
}

const NodeDefinition* RegistryBase::findRenamed(std::string_view formerName) const {
    const auto found = std::ranges::find_if(definitions_, [formerName](const NodeDefinition& definition) {
        return detail::isAmong(formerName, definition.type.formerly);
    });
    return found != definitions_.end() ? &*found : nullptr;
}

const NodeDefinition* RegistryBase::standInFor(NodeKind kind) const {
    const auto found = std::ranges::find(standIns_, kind, kindOfDefinition);
    return found != standIns_.end() ? &*found : nullptr;
}

NodeDefinition& RegistryBase::addStandIn(NodeKind kind) {
    const auto found = std::ranges::find(standIns_, kind, kindOfDefinition);
    NodeDefinition& standIn = found != standIns_.end() ? *found : standIns_.emplace_back();
    return standIn = NodeDefinition{{.name = "stand-in", .kind = kind}, newId()};
}

std::vector<NodeType> RegistryBase::nodeTypes() const {
    std::vector<NodeType> types;
    types.reserve(definitions_.size());
    for (const NodeDefinition& definition : definitions_) {
        types.push_back(definition.type);
    }
    return types;
}

std::string RegistryBase::problemWithName(std::string_view name) const {
    if (name.empty() || name.starts_with(kBuiltinPrefix) || find(name) != nullptr) {
        return formatted("node type {q}: the name is empty, reserved or already in use", name);
    }
    return {};
}

NodeDefinition& RegistryBase::add(std::string name, NodeKind kind, std::string description) {
    if (const std::string problem = problemWithName(name); !problem.empty()) {
        detail::misuse(detail::Misuse::InvalidArgument, problem);
    }
    NodeDefinition& added = definitions_.emplace_back();
    added.type.name = std::move(name);
    added.type.kind = kind;
    added.type.description = std::move(description);
    added.type.arity = Arity::of(kind);
    added.type.usesWeights = kind == NodeKind::Composite;
    added.id = newId();
    return added;
}

} // namespace copse
