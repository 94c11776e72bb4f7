#include <copse/load/declarations.h>

#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/json/literals.h>
#include <copse/json/object_reader.h>
#include <copse/load/expression_text.h>
#include <copse/runtime/names.h>

#include <algorithm>
#include <set>

namespace copse::detail {
namespace {

std::vector<std::string> readNames(const Json* list, ProblemSink& sink) {
    std::vector<std::string> names;
    if (list == nullptr) {
        return names;
    }
    for (const Json& name : list->items()) {
        names.push_back(name.text());
    }
    if (!list->is(Json::Kind::Array) || isAmong("", names)) {
        sink.error(list->place(), "this must be a list of names, such as [\"gold\"]");
    }
    return names;
}

std::vector<FormerName> readFormerValues(const Json& formerly, const std::set<std::string_view>& values,
                                         ProblemSink& sink) {
    std::vector<FormerName> formerNames;
    for (const JsonMember& value : formerly.members()) {
        if (!values.contains(value.key)) {
            sink.warning(value.place,
                         "the enum has no value " + quote(value.key) + ", so its earlier names do nothing");
        }
        for (std::string& name : readNames(&value.value, sink)) {
            formerNames.push_back({value.key, std::move(name)});
        }
    }
    return formerNames;
}

std::optional<Type> readEnum(const std::string& name, const Json& list, const Json& formerly, ProblemSink& sink) {
    const std::size_t errorsBefore = sink.errorCount();
    std::vector<std::string> values;
    std::set<std::string_view> seen;
    for (const Json& value : list.items()) {
        if (value.text().empty()) {
            sink.error(value.place(), "each value of the enum " + quote(name) + " must be a string that is not empty");
        } else if (!seen.insert(value.text()).second) {
            sink.error(value.place(), "the enum " + quote(name) + " lists " + quote(value.text()) + " twice");
        }
        values.push_back(value.text());
    }
    if (values.empty()) {
        sink.error(list.place(), "the enum " + quote(name) + " needs at least one value");
    }
    Type type = Type::enumeration(name, std::move(values), readFormerValues(formerly, seen, sink));
    return sink.errorCount() == errorsBefore ? std::optional(std::move(type)) : std::nullopt;
}

std::optional<Type> readTypeDeclaration(const JsonMember& declaration, ProblemSink& sink) {
    ObjectReader fields(declaration.value, "a type", sink);
    const Json* values = fields.find("enum", Json::Kind::Array);
    const bool isHandle = fields.flag("handle", false);
    const Json& formerly = fields.object("formerly");
    fields.text("description");
    fields.finish();
    if (std::ranges::find(Type::builtins(), declaration.key, &Type::name) != Type::builtins().end()) {
        sink.error(declaration.place, quote(declaration.key) + " is a built-in type; choose another name");
        return std::nullopt;
    }
    if (isHandle == (values != nullptr)) {
        sink.error(declaration.value.place(),
                   "the type " + quote(declaration.key) + R"( needs either "enum": [...] or "handle": true)");
        return std::nullopt;
    }
    return values != nullptr ? readEnum(declaration.key, *values, formerly, sink) : Type::handle(declaration.key);
}

std::optional<Type> readTypeField(ObjectReader& fields, const Table<Type>& types) {
    const Json* name = fields.require("type", Json::Kind::String);
    if (name == nullptr) {
        return std::nullopt;
    }
    if (const auto builtin = std::ranges::find(Type::builtins(), name->text(), &Type::name);
        builtin != Type::builtins().end()) {
        return *builtin;
    }
    if (const auto declared = types.find(name->text()); declared != types.end()) {
        return declared->second;
    }
    std::vector<std::string_view> known = keysOf(types);
    for (const Type& type : Type::builtins()) {
        known.push_back(type.name());
    }
    fields.sink().error(name->place(),
                        "unknown type " + quote(name->text()) + fields.sink().suggest(name->text(), known));
    return std::nullopt;
}

std::optional<double> optionalNumber(ObjectReader& fields, std::string_view key) {
    const Json* number = fields.find(key, Json::Kind::Number);
    return number != nullptr ? std::optional(number->number()) : std::nullopt;
}

std::optional<ParamType> readParam(const JsonMember& declaration, const Table<Type>& types, ProblemSink& sink) {
    ObjectReader fields(declaration.value, "a parameter", sink);
    const std::optional<Type> type = readTypeField(fields, types);
    ParamType param{
        .name = declaration.key,
        .description = fields.text("description"),
        .min = optionalNumber(fields, "min"),
        .max = optionalNumber(fields, "max"),
        .required = fields.flag("required", false),
        .direction = static_cast<Direction>(
            fields.choice("direction", {kDirectionNames.begin(), kDirectionNames.end()}).value_or(0)),
        .formerly = readNames(fields.find("formerly"), sink),
    };
    const Json* literal = fields.find("default");
    fields.finish();
    if (!type) {
        return std::nullopt;
    }
    param.type = *type;
    if (param.min && param.max && *param.min > *param.max) {
        sink.error(fields.placeOf("min"), "\"min\" of " + quote(param.name) + " is above its \"max\"");
    } else if (literal != nullptr) {
        const std::string subject = "the default of " + quote(param.name);
        param.defaultValue = readLiteral(*literal, *type, subject, sink);
        checkRange(param, *literal, subject, sink);
    }
    return param;
}

/// Those that `order` does not list come last.
std::vector<ParamType> inOrder(std::vector<ParamType> params, const std::vector<std::string>& order) {
    std::map<std::string_view, std::size_t> positions;
    for (std::size_t index = 0; index < params.size() && !order.empty(); ++index) {
        positions.emplace(params[index].name, index);
    }
    std::vector<ParamType> ordered;
    for (const std::string& name : order) {
        if (const auto listed = positions.extract(name)) {
            ordered.push_back(params[listed.mapped()]);
        }
    }
    for (const auto& [name, index] : positions) {
        ordered.push_back(params[index]);
    }
    return order.empty() ? std::move(params) : std::move(ordered);
}

std::optional<NodeType> readNodeType(const JsonMember& declaration, const Table<Type>& types, ProblemSink& sink) {
    ObjectReader fields(declaration.value, "a node type", sink);
    const bool hasKind = fields.require("kind", Json::Kind::String) != nullptr;
    const auto kind = hasKind ? fields.choice("kind", {kKindNames.begin(), kKindNames.end()}) : std::nullopt;
    NodeType type{.name = declaration.key,
                  .kind = static_cast<NodeKind>(kind.value_or(0)),
                  .description = fields.text("description"),
                  .category = fields.text("category")};
    type.usesWeights = type.kind == NodeKind::Composite;
    type.instant = fields.flag("instant", false);
    bool whole = kind.has_value();
    if (const Json* params = fields.find("params", Json::Kind::Object)) {
        for (const JsonMember& member : params->members()) {
            std::optional<ParamType> param = readParam(member, types, sink);
            whole = whole && param;
            if (param) {
                type.params.push_back(std::move(*param));
            }
        }
    }
    type.params = inOrder(std::move(type.params), readNames(fields.find("order"), sink));
    type.formerly = readNames(fields.find("formerly"), sink);
    fields.finish();
    if (type.name.starts_with(kBuiltinPrefix)) {
        sink.error(declaration.place, "names that start with \"copse.\" are kept for built-in nodes");
    }
    return whole ? std::optional(std::move(type)) : std::nullopt;
}

bool agree(const Type& a, const Type& b) {
    return a == b;
}
bool agree(const NodeType& a, const NodeType& b) {
    return !findMismatch(a, b) && haveSameParams(a, b);
}

template <class T>
void declare(Table<T>& table, const std::string& name, std::optional<T> value, Place place, ProblemSink& sink) {
    const auto found = table.find(name);
    if (found == table.end()) {
        table.emplace(name, std::move(value));
    } else if (const std::optional<T>& first = found->second; first && value && !agree(*first, *value)) {
        sink.error(place, quote(name) + " is declared twice, in different ways");
    }
}

/// The game's enum of that name, if it has all the values of the declared one.
const Type* findGameEnum(const Type& declared, const Table<Type>& gameEnums) {
    const auto found = gameEnums.find(declared.name());
    if (declared.kind() != TypeKind::Enum || found == gameEnums.end()) {
        return nullptr;
    }
    const std::optional<Type>& real = found->second;
    const auto isKept = [&real](const std::string& value) { return real && real->findEnumValue(value); };
    return real && std::ranges::all_of(declared.enumValues(), isKept) ? &*real : nullptr;
}

} // namespace

Table<Type> gameEnumsOf(const RegistryBase& registry) {
    Table<Type> enums;
    for (const NodeType& type : registry.nodeTypes()) {
        for (const ParamType& param : type.params) {
            if (param.type.kind() == TypeKind::Enum) {
                enums.emplace(param.type.name(), param.type);
            }
        }
    }
    return enums;
}

void readDeclarations(const Json& types, const Json& nodes, Declarations& into, ProblemSink& sink,
                      const Table<Type>& gameEnums) {
    for (const JsonMember& member : types.members()) {
        std::optional<Type> type = readTypeDeclaration(member, sink);
        if (const Type* real = type ? findGameEnum(*type, gameEnums) : nullptr; type && real != nullptr) {
            into.firstValues.emplace(member.key, real->findEnumValue(type->enumValues().front()));
            type = *real;
        }
        declare(into.types, member.key, std::move(type), member.place, sink);
    }
    for (const JsonMember& node : nodes.members()) {
        declare(into.nodes, node.key, readNodeType(node, into.types, sink), node.place, sink);
    }
}

void mergeDeclarations(const Declarations& from, Place place, Declarations& into, ProblemSink& sink) {
    into.firstValues.insert(from.firstValues.begin(), from.firstValues.end());
    for (const auto& [name, type] : from.types) {
        declare(into.types, name, type, place, sink);
    }
    for (const auto& [name, node] : from.nodes) {
        declare(into.nodes, name, node, place, sink);
    }
}

Keys readKeys(const Json& blackboard, const Declarations& declarations, ProblemSink& sink) {
    std::map<std::string_view, const JsonMember*> byName;
    for (const JsonMember& member : blackboard.members()) {
        byName.emplace(member.key, &member);
    }
    Keys keys;
    for (const auto& entry : byName) {
        const JsonMember& member = *entry.second;
        ObjectReader fields(member.value, "a blackboard key", sink);
        const std::optional<Type> type = readTypeField(fields, declarations.types);
        const auto scope =
            static_cast<Scope>(fields.choice("scope", {kScopeNames.begin(), kScopeNames.end()}).value_or(0));
        const Json* literal = fields.find("default");
        fields.text("description");
        fields.flag("external", false);
        std::vector<std::string> formerly = readNames(fields.find("formerly"), sink);
        fields.finish();
        if (!isKeyName(member.key)) {
            sink.warning(member.place, "expressions cannot name the key " + quote(member.key) +
                                           "; use letters, digits and \"_\", starting with a letter");
        }
        if (!type) {
            keys.indexOf.emplace(member.key, std::nullopt);
            continue;
        }
        const std::optional<Value> initial =
            literal != nullptr ? readLiteral(*literal, *type, "the default of " + quote(member.key), sink)
                               : std::nullopt;
        keys.indexOf.emplace(member.key, static_cast<std::uint32_t>(keys.declared.size()));
        const auto first = declarations.firstValues.find(type->name());
        const Value zero = first != declarations.firstValues.end() ? first->second.value_or(0) : zeroValue(*type);
        keys.declared.push_back({member.key, *type, scope, initial.value_or(zero), kNoNode, std::move(formerly)});
        keys.places.push_back(member.place);
    }
    return keys;
}

std::optional<std::string> findMismatch(const NodeType& declared, const NodeType& real) {
    if (declared.kind != real.kind) {
        return "its kind is " + quote(nameOf(real.kind)) + ", not " + quote(nameOf(declared.kind));
    }
    for (const ParamType& param : declared.params) {
        const ParamType* other = real.findParamOnceCalled(param.name);
        if (std::optional<std::string> mismatch = other != nullptr ? findMismatch(param, *other) : std::nullopt) {
            return mismatch;
        }
    }
    return std::nullopt;
}

std::optional<std::string> findMismatch(const ParamType& declared, const ParamType& real) {
    if (real.type != declared.type) {
        return "its parameter " + quote(declared.name) +
               (real.type.name() == declared.type.name()
                    ? " has other values for " + quote(declared.type.name())
                    : " is " + quote(real.type.name()) + ", not " + quote(declared.type.name()));
    }
    if (real.direction != declared.direction) {
        return "its parameter " + quote(declared.name) + " has another direction";
    }
    return std::nullopt;
}

bool haveSameParams(const NodeType& a, const NodeType& b) {
    const auto isInB = [&b](const ParamType& param) { return b.findParam(param.name) != nullptr; };
    return &a == &b || (a.params.size() == b.params.size() && std::ranges::all_of(a.params, isInB));
}

bool checkRange(const ParamType& param, const Json& literal, std::string_view subject, ProblemSink& sink) {
    const double number = literal.number();
    const double raised = std::max(number, param.min.value_or(number));
    const double nearest = std::min(raised, param.max.value_or(raised));
    if (!literal.is(Json::Kind::Number) || nearest == number) {
        return true;
    }
    sink.error(literal.place(),
               std::string(subject) + (number < nearest ? " must be at least " : " must be at most ") +
                   Json(nearest).shown() + ", not " + literal.shown() +
                   (param.whenAbsent.empty() ? "" : "; leave it out to mean " + quote(param.whenAbsent)));
    return false;
}

} // namespace copse::detail
