#include "import/validate.h"

#include "import/foreign.h"
#include <copse/json/parse.h>
#include <copse/load/read_node_file.h>

#include <copse/load/document.h>
#include <copse/tools/analysis.h>

#include <algorithm>
#include <map>
#include <set>

namespace copse::interop {
namespace {

/// Hands each tree only the declarations that it names. With the whole node file, checking a project would cost its
/// trees times its types.
class DeclarationIndex {
public:
    void take(const std::string& nodeFile) {
        file_ = parseQuietly(nodeFile).value_or(Json());
        for (const auto& [section, index] : {std::pair("nodes", &nodes_), {"types", &types_}}) {
            for (const JsonMember& member : file_[section].members()) {
                index->emplace(member.key, &member);
            }
        }
    }

    void declareIn(Document& tree) const {
        std::set<std::string> nodes;
        std::set<std::string> types;
        const auto noteTypesOf = [&types](const Json& typed) {
            for (const JsonMember& each : typed.members()) {
                types.insert(each.value["type"].text());
            }
        };
        if (tree.root) {
            forEachNode(*tree.root, [&nodes](const Node& node) { nodes.insert(node.type); });
        }
        tree.uses = Json::array();
        tree.nodes = with(tree.nodes, nodes, nodes_);
        noteTypesOf(tree.blackboard);
        for (const JsonMember& node : tree.nodes.members()) {
            noteTypesOf(node.value["params"]);
        }
        tree.types = with(tree.types, types, types_);
    }

private:
    using Index = std::map<std::string_view, const JsonMember*>;

    static Json with(const Json& own, const std::set<std::string>& names, const Index& index) {
        Json::Object members = own.members();
        for (const std::string& name : names) {
            if (const auto found = index.find(name); found != index.end()) {
                members.push_back(*found->second);
            }
        }
        return members;
    }

    Json file_;
    Index nodes_;
    Index types_;
};

void failOnError(const Problems& problems, const Import::File& file, const std::string& source) {
    if (const Problem* error = firstError(problems)) {
        Foreign::fail({file.source.empty() ? source : file.source, {}},
                      "as " + file.name + " it would not be valid: " + error->message);
    }
}

} // namespace

void validate(const Import& imported, const std::string& source) {
    DeclarationIndex declarations;
    if (const auto nodes = std::ranges::find(imported.files, FileKind::Nodes, &Import::File::kind);
        nodes != imported.files.end()) {
        failOnError(readNodeFile(nodes->text, nodes->name).problems, *nodes, source);
        declarations.take(nodes->text);
    }
    std::map<std::string, std::shared_ptr<const Document>> trees;
    for (const Import::File& file : imported.files) {
        if (file.kind == FileKind::Tree) {
            Result<Document> tree = readDocument(file.text, file.name);
            failOnError(tree.problems, file, source);
            declarations.declareIn(*tree);
            trees.emplace(file.name, std::make_shared<const Document>(std::move(*tree)));
        }
    }
    const Sources sources{
        [](const std::string& /*path*/) { return Result<std::string>(); },
        [&trees](const std::string& name) { return trees.contains(name) ? trees.at(name) : nullptr; }};
    std::set<std::string> checked;
    for (const Import::File& file : imported.files) {
        if (file.kind == FileKind::Tree && !checked.contains(file.name)) {
            const TreeAnalysis analysis = analyze(file.name, sources);
            failOnError(analysis.problems, file, source);
            std::ranges::transform(analysis.trees, std::inserter(checked, checked.end()), &TreeAnalysis::File::path);
        }
    }
}

} // namespace copse::interop
