#include "save/saved_tree.h"

#include "compile/project.h"
#include "debug/stand_in.h"
#include "runtime/program_access.h"
#include "json/writer.h"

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

RegistryBase registryFor(const Json& described, const RegistryBase& present) {
    RegistryBase registry;
    standInForAll(registry);
    registry.setReportHandler(present.reportHandler());
    for (const auto& [name, declared] : typesIn(described["export"])) {
        const NodeDefinition* real = present.find(name);
        if (real == nullptr || real->tick.function == nullptr || findMismatch(declared, real->type)) {
            continue;
        }
        NodeDefinition& definition = registry.add(name, declared.kind, {}) = *real;
        for (ParamType& param : definition.type.params) { // Only its halt may run, so it need not pass today's checks.
            param.min = param.max = std::nullopt;
            param.required = false;
        }
        if (described["state"][name] != fieldsOf(*real)) {
            definition.tick.closure = std::make_shared<const int>(); // Other code, to a reload, which so halts it.
        }
    }
    return registry;
}

} // namespace

Json describeTree(const Program& program) {
    const CheckedFiles& files = *ProgramAccess::code(program).checkedFiles;
    Json state = Json::object();
    for (const NodeInfo& node : program.nodes()) {
        const bool isNew = !node.type->builtin && state.find(node.type->name) == nullptr;
        if (const NodeDefinition* definition = isNew ? files.registry.find(node.type->name) : nullptr) {
            state.set(node.type->name, fieldsOf(*definition));
        }
    }
    Problems none;
    ProblemSink sink(none, {});
    return Json::object(
        {{"export", parseJson(writeExport(files, Prose::Dropped), sink).value_or(JsonFile()).value}, {"state", state}});
}

std::optional<Program> reviveTree(const Json& described, const Program& present, ProblemSink& sink) {
    const Json& exported = described["export"];
    if (!isExport(exported)) {
        sink.error(described.place(), "the save does not hold the agent's tree");
        return std::nullopt;
    }
    const std::string text = exported.dump();
    Result<Program> revived =
        compile(sink.file(), registryFor(described, present.registry()), sourcesHolding(text, sink.file()));
    if (const auto error = std::ranges::find(revived.problems, Severity::Error, &Problem::severity);
        error != revived.problems.end()) {
        sink.error(exported.place(), "the tree in the save does not load: " + error->message);
    }
    return std::move(revived.value);
}

bool isInert(const Program& revived, NodeIndex node) {
    const NodeType& type = *revived.nodes()[node].type;
    return !type.builtin && revived.registry().find(type.name) == nullptr;
}

std::string checksumOf(const Json& save) {
    Json content = inCanonicalOrder(save);
    content.erase("checksum");
    std::uint64_t hash = 0xcbf29ce484222325ULL; // FNV-1a.
    for (const char byte : content.dump()) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
    }
    return std::to_string(hash);
}

} // namespace copse::detail
