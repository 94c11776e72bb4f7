#include "saved_tree.h"

#include <copse/base/fnv.h>
#include <copse/json/writer.h>
#include <copse/load/compile.h>
#include <copse/load/declarations.h>
#include <copse/load/export_file.h>
#include <copse/runtime/stand_in.h>
#include <copse/write/export.h>
#include <copse/write/write_declarations.h>

#include <copse/runtime/program_parts.h>

#include <algorithm>

namespace copse::detail {
namespace {

Json fieldsOf(const NodeDefinition& definition) {
    Json fields = Json::object();
    for (const StateField& field : definition.state) {
        fields.set(field.name, field.type.name());
    }
    return fields;
}

/// The game types that the trees of an export declare.
std::map<std::string, NodeType> typesIn(const Json& exported) {
    std::map<std::string, NodeType> types;
    Problems foundAgainOnCompiling;
    ProblemSink sink(foundAgainOnCompiling, {});
    for (const JsonMember& tree : exported["trees"].members()) {
        Declarations declarations;
        readDeclarations(tree.value["types"], tree.value["nodes"], declarations, sink);
        for (auto& [name, type] : declarations.nodes) {
            if (type) {
                types.emplace(name, std::move(*type));
            }
        }
    }
    return types;
}

/// Gives each enum the values that the game now has for it, if it has only gained some. A save holds them by name.
Json withPresentEnums(const Json& exported, const RegistryBase& present) {
    Json presentTypes;
    for (const NodeType& type : present.nodeTypes()) {
        for (const ParamType& param : type.params) {
            addDeclaration(param.type, presentTypes);
        }
    }
    Json trees = exported["trees"];
    for (const auto& [name, tree, place] : exported["trees"].members()) {
        Json types = tree["types"];
        for (const JsonMember& type : tree["types"].members()) {
            const Json::Array& now = presentTypes[type.key]["enum"].items();
            const auto isKept = [&now](const Json& value) { return std::ranges::find(now, value) != now.end(); };
            if (type.value.find("enum") != nullptr && !now.empty() &&
                std::ranges::all_of(type.value["enum"].items(), isKept)) {
                types.set(type.key, presentTypes[type.key]);
            }
        }
        if (types != tree["types"]) {
            Json updated = tree;
            updated.set("types", std::move(types));
            trees.set(name, std::move(updated));
        }
    }
    Json updated = exported;
    updated.set("trees", std::move(trees));
    return updated;
}

RegistryBase registryFor(const Json& exported, const Json& state, const RegistryBase& present) {
    RegistryBase registry = standInsForAll();
    registry.setReportHandler(present.reportHandler());
    for (const auto& [name, declared] : typesIn(exported)) {
        const NodeDefinition* real = present.find(name);
        if (real == nullptr || real->tick.function == nullptr || findMismatch(declared, real->type)) {
            continue;
        }
        NodeDefinition& definition = registry.add(name, declared.kind, {}) = *real;
        for (ParamType& param : definition.type.params) { // Only its halt may run, so it need not pass today's checks.
            param.min = param.max = std::nullopt;
            param.required = false;
        }
        if (state[name] != fieldsOf(*real)) {
            definition.tick.closure = std::make_shared<const int>(); // Other code, to a reload, which so halts it.
        }
    }
    return registry;
}

} // namespace

Json describeTree(const Program& program) {

    Json state = Json::object();
    for (const NodeInfo& node : program.nodes()) {
        const bool isNew = !node.type->builtin && state.find(node.type->name) == nullptr;
        if (const NodeDefinition* definition = isNew ? registryOf(program).find(node.type->name) : nullptr) {
            state.set(node.type->name, fieldsOf(*definition));
        }
    }
    return Json::object({{"export", exportJson(program, Prose::Dropped)}, {"state", state}});
}

std::optional<Program> reviveTree(const Json& described, const Program& present, ProblemSink& sink) {
    if (!isExport(described["export"])) {
        sink.error(described.place(), "the save does not hold the agent's tree");
        return std::nullopt;
    }
    const Json exported = withPresentEnums(described["export"], registryOf(present));
    Result<Program> revived =
        compileExport(exported, sink.file(), registryFor(exported, described["state"], registryOf(present)));
    if (!revived) {
        sink.error(described.place(), "the tree in the save does not load: " + firstErrorMessage(revived.problems));
    }
    return std::move(revived.value);
}

bool isInert(const Program& revived, NodeIndex node) {
    const NodeType& type = *revived.nodes()[node].type;
    return !type.builtin && registryOf(revived).find(type.name) == nullptr;
}

std::string checksumOf(const Json& save) {
    Json content = inCanonicalOrder(save);
    content.erase("checksum");
    return std::to_string(fnv1a(content.dump()));
}

} // namespace copse::detail
