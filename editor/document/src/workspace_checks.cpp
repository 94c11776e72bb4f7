// The part of the workspace that checks trees again when what they depend on changes.

#include "document/workspace.h"
#include "offered_files.h"

#include <copse/load/file_kinds.h>
#include <copse/load/warning_codes.h>
#include <copse/write/write_declarations.h>
#include <copse/write/write_document.h>

#include <QScopeGuard>

#include <algorithm>
#include <utility>

namespace copse::editor {

Result<Program> Workspace::compile(const std::string& path, const RegistryBase& registry, Reach& reached) const {
    if (const TreeDocument* open = find(path);
        open != nullptr && &registry == registry_.get() && gameTrees_.contains(path)) {
        reached = reachedBy_.at(path);
        return {open->analysis().program, open->analysis().problems};
    }
    return copse::compile(path, registry, sources(&reached));
}

void Workspace::setGame(std::shared_ptr<const RegistryBase> registry, Paths trees) {
    if (registry != registry_ || trees != gameTrees_) {
        registry_ = std::move(registry);
        gameTrees_ = std::move(trees);
        for (const auto& document : documents_) {
            check(*document);
        }
    }
}

void Workspace::changeSeveral(const std::function<void()>& change) {
    changing_.emplace();
    const auto finish = qScopeGuard([this] { finishSeveral(); });
    change();
}

void Workspace::finishSeveral() {
    constexpr std::size_t kMostShown = 8;
    const std::vector<TreeDocument*> changed =
        std::exchange(changing_, std::nullopt).value_or(std::vector<TreeDocument*>());
    Paths paths;
    for (const TreeDocument* document : changed) {
        paths.insert(document->path());
        if (auto hidden = hidden_.extract(document->path())) {
            show(std::move(hidden.mapped()), changed.size() > kMostShown);
        }
    }
    announce(paths);
}

void Workspace::onEdited(TreeDocument& document, bool mattersToRun) {
    if (changing_) {
        changing_->push_back(&document);
        document.setAnalysis(document.analysis()); // Its views must let go of the former content now.
        return;
    }
    if (auto hidden = hidden_.extract(document.path())) {
        check(document);
        show(std::move(hidden.mapped()));
    }
    if (mattersToRun) {
        announce(document.path());
    } else {
        document.setAnalysis(document.analysis());
    }
}

TreeAnalysis Workspace::analyzeAs(const TreeDocument& document, const std::shared_ptr<const Document>& file,
                                  Reach* reached) const {
    Sources withFile = sources(reached);
    if (document.isNodeFile()) {
        withFile.read = [&, others = withFile.read](const std::string& path) {
            const bool isAsOnDisk = file == document.snapshot() && document.isOnDisk() && !document.isModified();
            if (path != document.path()) {
                return others(path);
            }
            return Result<std::string>{isAsOnDisk ? document.bytesOnDisk() : nodeFileText(documentJson(*file)), {}};
        };
        return analyzeNodeFile(document.path(), withFile);
    }
    withFile.openDocument = [&, others = withFile.openDocument](const std::string& path) {
        return path == document.path() ? file : others(path);
    };
    TreeAnalysis analysis =
        analyze(document.path(), withFile, gameTrees_.contains(document.path()) ? registry_.get() : nullptr);
    // A caller may be what uses a subtree's keys, so they are judged with the caller.
    const bool isSubtree = callerCounts_.contains(document.path());
    std::ranges::copy_if(analysis.advice, std::back_inserter(analysis.problems), [isSubtree](const Problem& advice) {
        return !isSubtree || (advice.code != kKeyNeverWritten && advice.code != kKeyUnused);
    });
    return analysis;
}

void Workspace::check(TreeDocument& document) {
    checkedAtVersion_[document.path()] = projectVersion_;
    Reach reached{{document.path()}, {document.path()}};
    TreeAnalysis analysis = analyzeAs(document, document.snapshot(), &reached);
    document.setOffered(offerNodeFiles(document, analysis, reached));
    if (document.isVariant()) {
        reached.trees.erase(analysis.bodyPath); // It does not call its base, whose keys are still judged alone.
    }
    setReach(document.path(), std::move(reached));
    document.setAnalysis(std::move(analysis));
}

std::vector<OfferedFile> Workspace::offerNodeFiles(const TreeDocument& document, TreeAnalysis& analysis,
                                                   Reach& reached) {
    std::vector<OfferedFile> offered;
    for (const std::string& path : document.isVariant() ? std::vector<std::string>() : nodeFilesFor(document.path())) {
        if (!reached.files.insert(path).second) {
            continue; // It uses that one.
        }
        const auto [known, isNew] = nodeFileAnalyses_.try_emplace(path);
        if (isNew) {
            known->second = analyzeNodeFile(path, sources());
        }
        const auto isOfThisFile = [&document](const auto& entry) { return entry.second == document.path(); };
        if (std::ranges::none_of(known->second.declaringFiles, isOfThisFile)) { // Or using it would make a cycle.
            offered.push_back(offer(path, known->second, analysis));
        }
    }
    return offered;
}

void Workspace::setReach(const std::string& path, Reach reach) {
    Reach& known = reachedBy_[path];
    for (const std::string& tree : known.trees) {
        if (tree != path && --callerCounts_[tree] == 0) {
            callerCounts_.erase(tree);
        }
    }
    known = std::move(reach);
    for (const std::string& tree : known.trees) {
        if (tree != path) {
            ++callerCounts_[tree];
        }
    }
}

void Workspace::announce(const Paths& paths) {
    const auto hasChanged = [&paths](const std::string& file) { return paths.contains(file); };
    const bool isOfProject =
        std::ranges::any_of(paths, [](const std::string& file) { return kindByName(file) == FileKind::Nodes; });
    if (isOfProject) {
        nodeFileAnalyses_.clear();
        ++projectVersion_;
    }
    for (const auto& document : documents_) {
        if (isOfProject || std::ranges::any_of(reachedBy_[document->path()].files, hasChanged)) {
            check(*document);
        }
    }
    for (const std::string& path : paths) {
        emit sourceChanged(path);
    }
}

} // namespace copse::editor
