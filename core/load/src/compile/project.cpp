#include <copse/load/project.h>

#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/load/compile_expression.h>
#include <copse/load/file_header.h>
#include <copse/load/read_document.h>

#include <copse/load/file_kinds.h>

#include <algorithm>

namespace copse::detail {

Project::Project(const std::string& path, const Sources& sources, const RegistryBase* registry)
    : sources_(&sources), registry_(registry) {
    useRegistry();
    load(path, 1, {}, nullptr);
}

Project::Project(const Json& exported, const std::string& path, const Sources& sources, const RegistryBase* registry)
    : sources_(&sources), registry_(registry) {
    useRegistry();
    ProblemSink sink(problems_, path);
    if (std::shared_ptr<const Document> main = openExport(exported, sink)) {
        check(std::move(main), path, 1);
    }
}

void Project::useRegistry() {
    if (registry_ != nullptr) {
        files_->registry = *registry_;
        gameEnums_ = gameEnumsOf(*registry_);
    }
}

const TreeFile* Project::subtree(const TreeFile& caller, const Json& reference, std::size_t level, ProblemSink& sink) {
    const std::string path = export_ ? reference.text() : paths().resolve(caller.path, reference.text());
    const auto known = treeByPath_.find(path);
    if (known == treeByPath_.end()) {
        return load(path, level, reference.place(), &sink);
    }
    const auto first = std::ranges::find(beingChecked_, known->second);
    if (first == beingChecked_.end()) {
        return known->second;
    }
    std::string cycle;
    std::for_each(first, beingChecked_.end(), [&cycle](const TreeFile* file) { cycle += file->path + " -> "; });
    sink.error(reference.place(), "the subtrees form a cycle: " + cycle + (*first)->path);
    return nullptr;
}

const NodeDefinition* Project::definitionFor(std::string_view name, const NodeType* declared) {
    if (registry_ == nullptr) {
        return nullptr;
    }
    if (const NodeDefinition* registered = files_->registry.find(name)) {
        return registered;
    }
    if (const NodeDefinition* renamed = files_->registry.findRenamed(name);
        renamed != nullptr && (declared != nullptr || findBuiltin(name) == nullptr)) {
        return renamed;
    }
    const NodeDefinition* standIn = declared != nullptr ? registry_->standInFor(declared->kind) : nullptr;
    if (standIn == nullptr) {
        return nullptr;
    }
    const auto [entry, isNew] = files_->standIns.try_emplace(declared, *standIn);
    if (isNew) {
        entry->second.type = *declared;
    }
    return &entry->second;
}

void Project::passLimit(Place place, std::string_view limit, ProblemSink& sink) {
    if (!overLimit_) {
        overLimit_ = true;
        sink.error(place, overLimit("with its subtrees expanded, the tree is", limit));
    }
}

Problems Project::takeProblems() {
    sortProblems(problems_);
    return std::move(problems_);
}

std::optional<std::string> Project::read(const std::string& path, Place reference, ProblemSink* referrer) {
    Result<std::string> bytes = sources_->read(path);
    if (!bytes) {
        std::string cause = bytes.problems.empty() ? "cannot read the file" : bytes.problems.front().message;
        if (referrer == nullptr || referrer->wantsSuggestions()) {
            const std::string meant = paths().nameMeant(path);
            cause += meant.empty() ? "" : "; did you mean " + quote(meant) + "?";
        }
        if (referrer != nullptr) {
            // The \n or \t of a Windows path has become a control character.
            const bool isMangled = std::ranges::any_of(path, [](unsigned char byte) { return byte < ' '; });
            referrer->error(reference,
                            isMangled ? quote(path) + ": " + cause + "; in a path, use /" : path + ": " + cause);
        } else {
            ProblemSink(problems_, path).error({}, cause);
        }
    }
    return std::move(bytes.value);
}

std::shared_ptr<const Document> Project::open(const std::string& path, Place reference, ProblemSink* referrer) {
    if (export_ && referrer != nullptr) {
        const auto found = export_->trees.find(path);
        if (found == export_->trees.end()) {
            referrer->error(reference,
                            "the export has no tree " + quote(path) + referrer->suggest(path, keysOf(export_->trees)));
            return nullptr;
        }
        return found->second;
    }
    if (auto document = sources_->openDocument ? sources_->openDocument(path) : nullptr) {
        return document;
    }
    const std::optional<std::string> bytes = read(path, reference, referrer);
    if (!bytes) {
        return nullptr;
    }
    ProblemSink sink(problems_, path);
    const std::optional<JsonFile> file = parseJson(*bytes, sink);
    const bool isMeantAsExport = file && kindByName(path) == FileKind::Export && file->value.find("root") == nullptr;
    if (file && referrer == nullptr && (isMeantAsExport || isExport(file->value))) {
        return openExport(file->value, sink);
    }
    std::optional<Document> document = file ? readParsedLeniently(*file, sink) : std::nullopt;
    if (!document) {
        treeByPath_.emplace(path, nullptr);
        return nullptr;
    }
    return std::make_shared<const Document>(std::move(*document));
}

std::shared_ptr<const Document> Project::openExport(const Json& exported, ProblemSink& sink) {
    files_->exportPath = sink.file();
    export_ = readExportLeniently(exported, sink);
    return export_ ? export_->trees.at(export_->main) : nullptr;
}

TreeFile* Project::load(const std::string& path, std::size_t level, Place reference, ProblemSink* referrer) {
    std::shared_ptr<const Document> document = open(path, reference, referrer);
    return document ? &check(std::move(document), path, level) : nullptr;
}

TreeFile& Project::check(std::shared_ptr<const Document> document, const std::string& path, std::size_t level) {
    const bool isMain = files_->trees.empty();
    TreeFile& file = files_->trees.emplace_back();
    file.document = std::move(document);
    if (export_) {
        file.nameInExport = isMain ? export_->main : path;
        file.path = sources_->pathInExport ? sources_->pathInExport(file.nameInExport) : file.nameInExport;
        treeByPath_.emplace(file.nameInExport, &file);
    } else {
        file.path = path;
        file.nameInExport = paths().pathFrom(files_->trees.front().path, path);
        treeByPath_.emplace(paths().resolve({}, path), &file); // The main tree's path is as the user typed it.
    }
    ProblemSink sink(problems_, files_->exportPath.value_or(path));
    declare(file, sink);
    checkSharedKeys(file, sink);
    checkSharedNodeTypes(file, sink);
    beingChecked_.push_back(&file);
    checkTree(*this, file, level, sink);
    beingChecked_.pop_back();
    return file;
}

void Project::declare(TreeFile& file, ProblemSink& sink) {
    const Document& document = *file.document;
    checkRequirements(document.requirements, sink);
    for (const Json& reference : document.uses.items()) {
        if (reference.text().empty()) {
            sink.error(reference.place(), "each item of \"uses\" must be the path of a node file");
            continue;
        }
        const std::string path = paths().resolve(file.path, reference.text());
        auto known = nodeFiles_.find(path);
        if (known == nodeFiles_.end()) {
            const std::optional<std::string> bytes = read(path, reference.place(), &sink);
            if (!bytes) {
                continue;
            }
            ProblemSink nodeFileSink(problems_, path);
            const std::optional<JsonFile> parsed = parseJson(*bytes, nodeFileSink);
            known = nodeFiles_
                        .emplace(path, parsed ? readNodeFileLeniently(parsed->value, nodeFileSink, gameEnums_)
                                              : Declarations())
                        .first;
            files_->nodeFiles.push_back({path, nullptr, *bytes});
        }
        mergeDeclarations(known->second, reference.place(), file.declarations, sink);
    }
    readDeclarations(document.types, document.nodes, file.declarations, sink, gameEnums_);
    file.keys = readKeys(document.blackboard, file.declarations, sink);
}

void Project::checkSharedNodeTypes(const TreeFile& file, ProblemSink& sink) {
    for (const auto& [name, type] : file.declarations.nodes) {
        // Where the game has the type, each declaration is checked against that.
        if (!type || files_->registry.find(name) != nullptr) {
            continue;
        }
        const TreeFile& first = *firstDeclarers_.try_emplace(name, &file).first->second;
        const NodeType& other =
            first.declarations.nodes.at(name).value(); // NOLINT(*-unchecked-optional-access): as above
        const Json* own = file.document->nodes.find(name);
        const Place place = own != nullptr ? own->place() : file.document->uses.place();
        const auto both = [&] { return quote(name) + " is declared in " + file.path + " and in " + first.path; };
        if (const std::optional<std::string> mismatch = findMismatch(*type, other)) {
            sink.error(place, both() + ", and no game node could fit both: in the latter, " + *mismatch);
        } else if (!haveSameParams(*type, other)) {
            sink.warning(place, both() + ", with different parameters; declare it once, in a node file that both use");
        }
    }
}

void Project::checkSharedKeys(const TreeFile& file, ProblemSink& sink) {
    for (std::size_t index = 0; index < file.keys.declared.size(); ++index) {
        const KeyInfo& key = file.keys.declared[index];
        if (!isShared(key.scope)) {
            continue;
        }
        const SharedKey& first = sharedKeys_.try_emplace(key.name, SharedKey{&key, &file}).first->second;
        if (first.key->type != key.type || first.key->scope != key.scope) {
            const auto describeKey = [](const KeyInfo& info) {
                const Json::Array values(info.type.enumValues().begin(), info.type.enumValues().end());
                return withArticle(info.type) + (values.empty() ? "" : ' ' + Json(values).shown()) + " of scope " +
                       quote(nameOf(info.scope));
            };
            sink.error(file.keys.places[index], "the key " + quote(key.name) + " is " + describeKey(key) +
                                                    " here, but " + first.file->path + " declares it differently, as " +
                                                    describeKey(*first.key));
        }
    }
}

} // namespace copse::detail
