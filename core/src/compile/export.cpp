// Writes an export from checked trees, which have already lost their disabled branches.

#include <copse/tools/analysis.h>
#include <copse/tools/export.h>
#include <copse/tools/paths.h>

#include "compile/project.h"
#include "runtime/program_access.h"
#include "json/encoding.h"
#include "json/writer.h"

namespace copse {
namespace detail {
namespace {

std::string nameOf(const TreeFile& tree, const CheckedFiles& files) {
    return files.exportPath ? tree.nameInExport : repairUtf8(pathFrom(files.trees.front().path, tree.path));
}

class TreeExporter {
public:
    TreeExporter(const CheckedFiles& files, Prose prose) : files_(&files), keepsProse_(prose == Prose::Kept) {}

    Document run(const TreeFile& tree) {
        Document document;
        document.blackboard = tree.document->blackboard;
        if (keepsProse_) {
            document.name = tree.document->name;
            document.description = tree.document->description;
            document.unknown = tree.document->unknown;
            document.unknown.erase("$schema");
        }
        if (tree.root) {
            document.root = copyOf(*tree.root);
        }
        for (const auto& [name, type] : tree.declarations.types) {
            addDeclaration(type.value_or(Type()), document.types);
        }
        Json::Object nodes;
        for (const auto& [name, type] : used_) {
            addDeclaration(keepsProse_ ? *type : withoutProse(*type), document.types, nodes);
        }
        document.nodes = std::move(nodes);
        return document;
    }

private:
    static NodeType withoutProse(NodeType type) {
        type.description = type.category = "";
        type.instant = false;
        for (ParamType& param : type.params) {
            param.description.clear();
        }
        return type;
    }

    Node copyOf(const CheckedNode& checked) {
        Node node;
        static_cast<NodeFields&>(node) = static_cast<const NodeFields&>(*checked.source);
        if (!keepsProse_) {
            node.name = node.comment = "";
            node.silence.clear();
            node.unknown = Json::object();
        }
        if (checked.callee != nullptr) {
            node.params.set("tree", nameOf(*checked.callee, *files_));
        }
        if (!checked.type->builtin) {
            used_.emplace(checked.type->name, checked.type);
        }
        node.children.reserve(checked.children.size());
        for (const CheckedNode& child : checked.children) {
            node.children.push_back(copyOf(child));
        }
        return node;
    }

    const CheckedFiles* files_;
    bool keepsProse_;
    std::map<std::string_view, const NodeType*> used_;
};

} // namespace

std::string writeExport(const CheckedFiles& files, Prose prose) {
    std::map<std::string, const TreeFile*> byName; // One file may have been reached by two spellings.
    for (const TreeFile& tree : files.trees) {
        byName.emplace(nameOf(tree, files), &tree);
    }
    JsonWriter out;
    out.beginObject();
    out.key("copse").value(kFormatVersion);
    out.key("main").value(nameOf(files.trees.front(), files));
    out.key("trees").beginObject();
    for (const auto& [name, tree] : byName) {
        out.key(name).beginObject();
        writeFields(out, TreeExporter(files, prose).run(*tree));
        out.end();
    }
    out.end();
    out.end();
    return repairUtf8(out.finish()); // A registry's descriptions can be any bytes.
}

} // namespace detail

Result<std::string> exportTree(const std::string& path, const Sources& sources) {
    detail::Project project(path, sources, nullptr);
    Result<std::string> result{std::nullopt, project.takeProblems()};
    if (hasErrors(result.problems)) {
        return result;
    }
    if (std::string text = writeExport(*project.files(), detail::Prose::Kept); text.size() <= kMaxFileBytes) {
        result.value = std::move(text);
    } else {
        ProblemSink(result.problems, path).error({}, overLimit("the export would be", kMaxFileText));
    }
    return result;
}

std::string exportProgram(const Program& program) {
    return writeExport(*detail::ProgramAccess::code(program).checkedFiles, detail::Prose::Kept);
}

std::vector<ExportedTree> treesInExport(const Program& program) {
    const detail::CheckedFiles& files = *detail::ProgramAccess::code(program).checkedFiles;
    std::vector<ExportedTree> trees;
    trees.reserve(files.trees.size());
    for (const detail::TreeFile& tree : files.trees) {
        trees.push_back({detail::nameOf(tree, files), &program.files()[trees.size()]});
    }
    return trees;
}

} // namespace copse
