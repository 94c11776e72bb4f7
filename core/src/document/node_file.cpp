#include <copse/node_type.h>
#include <copse/tools/document.h>
#include <copse/tools/editing.h>
#include <copse/tools/file_kinds.h>

#include "document/declarations.h"
#include "document/file_header.h"
#include "json/writer.h"

namespace copse {
namespace {

/// A registry can have a default that no file can say, such as infinity, or -1 for "none" below a minimum of 0.
bool canBeDeclared(const Json& literal, const ParamType& param) {
    Problems unfit;
    ProblemSink sink(unfit, {});
    return readLiteral(literal, param.type, {}, sink) && detail::checkRange(param, literal, {}, sink);
}

Json declarationOf(const ParamType& param) {
    Json json = Json::object({{"type", param.type.name()}});
    if (param.direction != Direction::In) {
        json.set("direction", kDirectionNames.at(static_cast<std::size_t>(param.direction)));
    }
    if (param.required) {
        json.set("required", true);
    }
    if (param.defaultValue && canBeDeclared(writeLiteral(*param.defaultValue, param.type), param)) {
        json.set("default", writeLiteral(*param.defaultValue, param.type));
    }
    if (param.min && std::isfinite(*param.min)) {
        json.set("min", *param.min);
    }
    if (param.max && std::isfinite(*param.max)) {
        json.set("max", *param.max);
    }
    if (!param.description.empty()) {
        json.set("description", param.description);
    }
    return json;
}

Json declarationOf(const NodeType& type) {
    Json json = Json::object({{"kind", nameOf(type.kind)}});
    if (type.instant) {
        json.set("instant", true);
    }
    if (!type.category.empty()) {
        json.set("category", type.category);
    }
    if (!type.description.empty()) {
        json.set("description", type.description);
    }
    Json::Object params;
    params.reserve(type.params.size());
    for (const ParamType& param : type.params) {
        params.push_back({param.name, declarationOf(param), {}});
    }
    if (!type.params.empty()) {
        json.set("params", std::move(params));
    }
    return json;
}

Json declarationOf(const Type& type) {
    if (type.kind() == TypeKind::Handle) {
        return Json::object({{"handle", true}});
    }
    return Json::object({{"enum", Json::Array(type.enumValues().begin(), type.enumValues().end())}});
}

std::string write(const Json& types, const Json& nodes, const Json& others) {
    detail::JsonWriter out;
    out.beginObject();
    out.key("copse").value(kFormatVersion);
    out.members(others, 1);
    detail::writeDeclarations(out, types, nodes);
    out.end();
    return out.finish();
}

Json objectField(ObjectReader& fields, std::string_view key) {
    const Json* value = fields.find(key, Json::Kind::Object);
    return value != nullptr ? *value : Json::object();
}

} // namespace

void detail::addDeclaration(const Type& type, Json& types) {
    if (type.isDeclared()) {
        types.set(type.name(), declarationOf(type));
    }
}

void detail::addDeclaration(const NodeType& type, Json& types, Json::Object& nodes) {
    nodes.push_back({type.name, declarationOf(type), {}});
    for (const ParamType& param : type.params) {
        addDeclaration(param.type, types);
    }
}

detail::Declarations detail::salvageNodeFile(std::string_view bytes, ProblemSink& sink) {
    Declarations declarations;
    if (const std::optional<JsonFile> file = parseJson(bytes, sink)) {
        ObjectReader fields(file->value, "a node file", sink);
        if (checkVersion(fields)) {
            checkRequirements(fields);
            readDeclarations(objectField(fields, "types"), objectField(fields, "nodes"), declarations, sink);
            fields.text("name");
            fields.text("description");
            fields.find("$schema");
            fields.finish();
        }
    }
    return declarations;
}

Result<std::vector<NodeType>> readNodeFile(std::string_view bytes, const std::string& file) {
    Result<std::vector<NodeType>> result;
    ProblemSink sink(result.problems, file);
    std::vector<NodeType> types;
    for (auto& [name, type] : detail::salvageNodeFile(bytes, sink).nodes) {
        if (type) {
            types.push_back(std::move(*type));
        }
    }
    if (sink.errorCount() == 0) {
        result.value = std::move(types);
    }
    sortProblems(result.problems);
    return result;
}

std::string writeNodeFile(const std::vector<NodeType>& types) {
    Json valueTypes = Json::object();
    Json::Object nodes;
    for (const NodeType& type : types) {
        detail::addDeclaration(type, valueTypes, nodes);
    }
    return write(valueTypes, nodes, {});
}

Result<std::string> formatNodeFile(std::string_view bytes, const std::string& file) {
    Result<std::string> result;
    ProblemSink sink(result.problems, file);
    std::optional<JsonFile> parsed = parseJson(bytes, sink);
    if (!parsed) {
        return result;
    }
    ObjectReader fields(parsed->value, "a node file", sink);
    detail::checkVersion(fields);
    const Json types = objectField(fields, "types");
    const Json nodes = objectField(fields, "nodes");
    if (sink.errorCount() == 0) {
        for (const char* written : {"copse", "types", "nodes"}) {
            parsed->value.erase(written);
        }
        result.value = write(types, nodes, parsed->value);
    }
    return result;
}

} // namespace copse
