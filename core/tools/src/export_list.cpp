#include <copse/tools/export_list.h>

#include <copse/base/limits.h>
#include <copse/base/paths.h>
#include <copse/base/text.h>
#include <copse/files/disk.h>
#include <copse/files/native_path.h>
#include <copse/json/parse.h>
#include <copse/json/writer.h>
#include <copse/load/file_header.h>
#include <copse/write/export.h>

#include <algorithm>
#include <map>
#include <set>

namespace copse {
namespace {

constexpr const char* kListName = "copse-exports.json";

/// Not those that look derived, such as "wait-1", since any tree may have them.
std::set<std::string> chosenIdsIn(const Json& node) {
    std::set<std::string> ids;
    if (const std::string& id = node["id"].text(); !id.empty()) {
        const std::size_t beforeDigits = id.find_last_not_of("0123456789");
        if (beforeDigits == std::string::npos || id[beforeDigits] != '-') {
            ids.insert(id);
        }
    }
    for (const Json& child : node["children"].items()) {
        ids.merge(chosenIdsIn(child));
    }
    return ids;
}

bool isSameFile(const std::string& one, const std::string& other) {
    std::error_code ignored;
    return std::filesystem::equivalent(toNativePath(one), toNativePath(other), ignored);
}

/// A hidden file that names the tree of an export in another folder. The export itself does not, so that it is the same
/// wherever it is made.
std::string sourceFileOf(const std::string& file) {
    return resolvePath(file, '.' + std::string(lastPartOf(file)) + ".source");
}

/// The tree that the list beside `neighbour` has for an export.
std::optional<std::string> treeListedFor(const std::string& file, const std::string& neighbour) {
    const Result<std::vector<ListedExport>> list = readExportList(exportListBeside(neighbour));
    for (const ListedExport& entry : list.value.value_or(std::vector<ListedExport>())) {
        if (isSameFile(entry.file, file) && isRegularFile(entry.tree)) {
            return entry.tree;
        }
    }
    return std::nullopt;
}

/// The listed tree that last wrote an export, as long as its list still says so.
std::optional<std::string> ownerOf(const std::string& file) {
    const std::string source = readFile(sourceFileOf(file)).value.value_or("");
    const std::string named = source.substr(0, source.find_first_of("\r\n"));
    return treeListedFor(file, named.empty() ? file : resolvePath(file, named));
}

Problems refresh(const ListedExport& entry, const Sources& sources, ExportMode mode, std::vector<std::string>& stale) {
    Result<std::string> text = exportTree(entry.tree, sources);
    if (!text) {
        return std::move(text.problems);
    }
    const std::optional<std::string> owner = ownerOf(entry.file);
    if (holdsText(entry.file, *text)) {
        return mode == ExportMode::Write && !owner ? noteSource(entry.tree, entry.file) : Problems();
    }
    const auto refusal = [&entry](std::string cause) {
        return Problems{{Severity::Error, entry.file, {}, {}, std::move(cause)}};
    };
    if (holdsOtherKind(entry.file, FileKind::Export)) {
        return refusal("this file is not an export, so it is not replaced");
    }
    if (owner && !isSameFile(*owner, entry.tree)) {
        return refusal("this is the export of " + pathFrom(entry.tree, *owner) + " now; to take it back, export " +
                       entry.tree + " there by itself");
    }
    if (mode == ExportMode::Check) {
        stale.push_back(entry.file);
        return {};
    }
    makeFoldersFor(entry.file);
    if (Problems problems = writeFile(entry.file, *text); !problems.empty()) {
        return problems;
    }
    stale.push_back(entry.file);
    return noteSource(entry.tree, entry.file);
}

} // namespace

std::string exportListBeside(const std::string& tree) {
    return resolvePath(tree, kListName);
}

Result<std::vector<ListedExport>> readExportList(const std::string& path) {
    if (!isRegularFile(path)) {
        return {std::vector<ListedExport>(), {}};
    }
    const Result<std::string> bytes = readFile(path);
    Result<std::vector<ListedExport>> list{std::nullopt, bytes.problems};
    ProblemSink sink(list.problems, path);
    const std::optional<JsonFile> file = bytes ? parseJson(*bytes, sink) : std::nullopt;
    if (!file) {
        return list;
    }
    ObjectReader fields(file->value, "a list of exports", sink);
    const Json* entries = detail::checkVersion(fields) ? fields.require("exports", Json::Kind::Array) : nullptr;
    if (entries == nullptr) {
        return list;
    }
    std::vector<ListedExport> exports;
    for (const Json& entry : entries->items()) {
        ObjectReader names(entry, "an export", sink);
        const Json* tree = names.require("tree", Json::Kind::String);
        const Json* target = names.require("file", Json::Kind::String);
        if (tree != nullptr && target != nullptr) {
            exports.push_back({resolvePath(path, tree->text()), resolvePath(path, target->text()), entry.place()});
        }
    }
    if (sink.errorCount() == 0) {
        list.value = std::move(exports);
    }
    return list;
}

Problems rememberExport(const std::string& tree, const std::string& target) {
    const std::string listFile = exportListBeside(tree);
    Result<std::vector<ListedExport>> list = readExportList(listFile);
    if (!list) {
        return std::move(list.problems);
    }

    std::map<std::string, std::string> treeByFile;
    for (const ListedExport& entry : *list) {
        treeByFile[pathFrom(listFile, entry.file)] = pathFrom(listFile, entry.tree);
    }
    std::string& listed = treeByFile[pathFrom(listFile, target)];
    if (listed == pathFrom(listFile, tree)) {
        return noteSource(tree, target);
    }
    listed = pathFrom(listFile, tree);
    Json exports = Json::array();
    for (const auto& [file, source] : treeByFile) {
        exports.push(Json::object({{"tree", source}, {"file", file}}));
    }
    detail::JsonWriter out;
    out.value(Json::object({{"copse", kFormatVersion}, {"exports", exports}}), 2);
    const Problems problems = writeFile(listFile, out.finish());
    return problems.empty() ? noteSource(tree, target) : problems;
}

Problems noteSource(const std::string& tree, const std::string& file) {
    const std::optional<std::string> listed = treeListedFor(file, tree);
    const std::string path = pathFrom(file, tree);
    // In the tree's own folder, the list says it.
    if (!listed || !isSameFile(*listed, tree) || path == lastPartOf(tree)) {
        std::error_code ignored;
        std::filesystem::remove(toNativePath(sourceFileOf(file)), ignored);
        return {};
    }
    return holdsText(sourceFileOf(file), path + '\n') ? Problems() : writeFile(sourceFileOf(file), path + '\n');
}

std::optional<std::string> otherMainTreeIn(const std::string& file, const std::string& tree, const std::string& text) {
    const Json former = parseQuietly(isRegularFile(file) ? readFile(file).value.value_or("") : "").value_or(Json());
    const Json later = parseQuietly(text).value_or(Json());
    const std::string& main = former["main"].text();
    if (main.empty()) {
        return std::nullopt;
    }
    if (main != later["main"].text()) {
        return main;
    }
    if (const std::optional<std::string> owner = ownerOf(file)) {
        return isSameFile(*owner, tree) ? std::nullopt : std::optional(pathFrom(tree, *owner));
    }
    // With no list to go by: an edit leaves some node of a tree with its id.
    const std::set<std::string> formerIds = chosenIdsIn(former["trees"][main]["root"]);
    const std::set<std::string> laterIds = chosenIdsIn(later["trees"][main]["root"]);
    const bool sharesNone =
        std::ranges::none_of(formerIds, [&](const std::string& id) { return laterIds.contains(id); });
    return formerIds.size() > 1 && laterIds.size() > 1 && sharesNone ? std::optional("another " + main) : std::nullopt;
}

bool holdsText(const std::string& file, std::string_view text) {
    std::optional<std::string> bytes = isRegularFile(file) ? readFile(file).value : std::nullopt;
    return bytes && detail::withPlainLineEnds(std::move(*bytes)) == text;
}

bool holdsOtherKind(const std::string& path, FileKind kind) {
    const std::string bytes = isRegularFile(path) ? readFile(path).value.value_or("") : "";
    if (const std::optional<Json> file = parseQuietly(bytes)) {
        return file->find("copseSave") != nullptr || (file->find("copse") != nullptr && kindOf({}, bytes) != kind);
    }
    return !bytes.empty() && kindByName(path).value_or(kind) != kind;
}

ExportRefresh refreshExports(const std::vector<std::string>& trees, const Sources& sources, ExportMode mode) {
    std::set<std::string> lists;
    std::ranges::transform(trees, std::inserter(lists, lists.end()), exportListBeside);
    ExportRefresh done;
    std::map<std::string, ListedExport> byFile;
    for (const std::string& path : lists) {
        Result<std::vector<ListedExport>> list = readExportList(path);
        std::ranges::move(list.problems, std::back_inserter(done.problems));
        for (const ListedExport& entry : list.value.value_or(std::vector<ListedExport>())) {
            const ListedExport& first = byFile.try_emplace(pathFrom({}, entry.file), entry).first->second;
            if (first.tree != entry.tree) {
                ProblemSink(done.problems, path)
                    .error(entry.place, "both " + first.tree + " and " + entry.tree + " are exported to " + entry.file +
                                            "; keep one");
            }
        }
    }
    done.listedCount = byFile.size();
    if (hasErrors(done.problems)) {
        return done;
    }
    for (const auto& [file, entry] : byFile) {
        std::ranges::move(refresh(entry, sources, mode, done.stale), std::back_inserter(done.problems));
    }
    return done;
}

} // namespace copse
