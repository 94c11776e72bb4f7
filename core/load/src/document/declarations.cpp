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

std::optional<Type> readEnum(const std::string& name, const Json& list, ProblemSink& sink) {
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
    return sink.errorCount() == errorsBefore ? std::optional(Type::enumeration(name, std::move(values))) : std::nullopt;
}

std::optional<Type> readTypeDeclaration(const JsonMember& declaration, ProblemSink& sink) {
    ObjectReader fields(declaration.value, "a type", sink);
    const Json* values = fields.find("enum", Json::Kind::Array);
    const bool isHandle = fields.flag("handle", false);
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
    return values != nullptr ? readEnum(declaration.key, *values, sink) : Type::handle(declaration.key);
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
    return !findMismatch(a, b) && !findMismatch(b, a);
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

} // namespace

void readDeclarations(const Json& types, const Json& nodes, Declarations& into, ProblemSink& sink) {
    for (const JsonMember& type : types.members()) {
        declare(into.types, type.key, readTypeDeclaration(type, sink), type.place, sink);
    }
    for (const JsonMember& node : nodes.members()) {
        declare(into.nodes, node.key, readNodeType(node, into.types, sink), node.place, sink);
    }
}

void mergeDeclarations(const Declarations& from, Place place, Declarations& into, ProblemSink& sink) {
    for (const auto& [name, type] : from.types) {
        declare(into.types, name, type, place, sink);
    }
    for (const auto& [name, node] : from.nodes) {
        declare(into.nodes, name, node, place, sink);
    }
}

Keys readKeys(const Json& blackboard, const Table<Type>& types, ProblemSink& sink) {
    Keys keys;
    for (const JsonMember& member : blackboard.members()) {
        ObjectReader fields(member.value, "a blackboard key", sink);
        const std::optional<Type> type = readTypeField(fields, types);
        const auto scope =
            static_cast<Scope>(fields.choice("scope", {kScopeNames.begin(), kScopeNames.end()}).value_or(0));
        const Json* literal = fields.find("default");
        fields.text("description");
        fields.flag("external", false);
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
        keys.declared.push_back({member.key, *type, scope, initial.value_or(zeroValue(*type))});
        keys.places.push_back(member.place);
    }
    return keys;
}

std::optional<std::string> findMismatch(const NodeType& declared, const NodeType& real) {
    if (declared.kind != real.kind) {
        return "its kind is " + quote(nameOf(real.kind)) + ", not " + quote(nameOf(declared.kind));
    }
    for (const ParamType& param : declared.params) {
        const ParamType* other = real.findParam(param.name);
        if (other == nullptr) {
            return "it has no parameter " + quote(param.name);
        }
        if (other->type != param.type) {
            return "its parameter " + quote(param.name) +
                   (other->type.name() == param.type.name()
                        ? " has other values for " + quote(param.type.name())
                        : " is " + quote(other->type.name()) + ", not " + quote(param.type.name()));
        }
        if (other->direction != param.direction) {
            return "its parameter " + quote(param.name) + " has another direction";
        }
    }
    return std::nullopt;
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
