#include <copse/load/read_node_file.h>

#include <copse/json/parse.h>
#include <copse/load/declarations.h>
#include <copse/load/file_header.h>

namespace copse {

detail::Declarations detail::readNodeFileLeniently(const Json& file, ProblemSink& sink, const Table<Type>& gameEnums) {
    Declarations declarations;
    ObjectReader fields(file, "a node file", sink);
    if (checkVersion(fields)) {
        checkRequirements(fields);
        const Json& types = fields.object("types");
        readDeclarations(types, fields.object("nodes"), declarations, sink, gameEnums);
        fields.text("name");
        fields.text("description");
        fields.find("$schema");
        fields.finish();
    }
    return declarations;
}

Result<std::vector<NodeType>> readNodeTypes(const Json& parsed, const std::string& file) {
    Result<std::vector<NodeType>> result;
    ProblemSink sink(result.problems, file);
    std::vector<NodeType> types;
    for (auto& [name, type] : detail::readNodeFileLeniently(parsed, sink).nodes) {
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

Result<std::vector<NodeType>> readNodeFile(std::string_view bytes, const std::string& file) {
    Problems ofSyntax;
    ProblemSink sink(ofSyntax, file);
    const std::optional<JsonFile> parsed = parseJson(bytes, sink);
    Result<std::vector<NodeType>> result =
        parsed ? readNodeTypes(parsed->value, file) : Result<std::vector<NodeType>>();
    if (!ofSyntax.empty()) {
        result.value.reset();
        result.problems.insert(result.problems.end(), ofSyntax.begin(), ofSyntax.end());
        sortProblems(result.problems);
    }
    return result;
}

} // namespace copse
