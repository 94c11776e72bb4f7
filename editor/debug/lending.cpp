#include "debug/lending.h"

#include "document/references.h"
#include "document/text.h"

#include <copse/tools/export.h>
#include <copse/tools/paths.h>
#include <copse/tools/reading.h>

#include <QRegularExpression>

namespace copse::editor {
namespace {

/// An export can say anything, so no more of a name is kept than is harmless in a file's.
std::string plainStemOf(const std::string& name) {
    static const QRegularExpression unwanted(R"([^\p{L}\p{N} _-])");
    const QString stem = stemOf(std::string(lastPartOf(name))).replace(unwanted, "-").left(60).trimmed();
    return stem.isEmpty() ? "tree" : stem.toStdString();
}

void addMissing(const Json& from, Json& into) {
    for (const JsonMember& member : from.members()) {
        if (into.find(member.key) == nullptr) {
            into.set(member.key, member.value);
        }
    }
}

} // namespace

void Lender::complete(PathsByName& paths, const std::string& owner, const Program& exported) {
    for (const auto& [name, file] : treesInExport(exported)) {
        const Loan wanted{owner, name, writeDocument(*file->tree)};
        if (paths.contains(name)) {
            continue;
        }
        const auto pathOf = [this](const std::string& stem) { return folder_ + '/' + stem + ".bt.json"; };
        const std::string path = pathOf(freeName(plainStemOf(name), [&](const std::string& stem) {
            const auto loan = loans_.find(pathOf(stem));
            return loan != loans_.end() && (loan->second.name != wanted.name ||
                                            (loan->second.owner != owner && loan->second.text != wanted.text));
        }));
        loans_.insert_or_assign(path, wanted);
        paths.emplace(name, path);
    }
}

void Lender::lend(const Program& program, const std::vector<NodeType>& gameTypes, Workspace& workspace) const {
    const Json declared = parseQuietly(writeNodeFile(gameTypes)).value_or(Json());
    PathsByName paths;
    for (const auto& [name, file] : treesInExport(program)) {
        paths.emplace(name, file->path);
    }
    for (const SourceFile& file : program.files()) {
        Document tree = *file.tree;
        if (!loans_.contains(file.path) || !tree.root) {
            continue;
        }
        const PathMap toFile = [&](const std::string& name) {
            return paths.contains(name) ? referenceFrom(file.path, paths.at(name)) : std::string();
        };
        forEachNode(*tree.root, [&toFile](Node& node) { mapPaths(node, toFile); });
        addMissing(declared["types"], tree.types);
        addMissing(declared["nodes"], tree.nodes);
        workspace.lend(file.path, writeDocument(tree));
    }
}

Result<std::string> lendExport(const std::string& path, Workspace& workspace) {
    PathsByName paths;
    Sources sources;
    sources.pathInExport = [&paths](const std::string& name) { return paths.contains(name) ? paths.at(name) : name; };
    Result<Program> program = compileWithoutGame(path, sources);
    Lender lender(stemOf(path));
    if (program) {
        lender.complete(paths, {}, *program);
        program = compileWithoutGame(path, sources);
    }
    if (!program) {
        return {std::nullopt, std::move(program.problems)};
    }
    lender.lend(*program, {}, workspace);
    return {program->files().front().path, {}};
}

} // namespace copse::editor
