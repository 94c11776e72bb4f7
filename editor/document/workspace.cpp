#include "document/workspace.h"

#include "document/text.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace copse::editor {

std::string absolutePath(const QString& path) {
    return resolvePath(QDir::currentPath().toStdString() + '/', path.toStdString());
}

Result<TreeDocument*> Workspace::open(const std::string& path) {
    if (TreeDocument* known = find(path)) {
        return {known, {}};
    }
    Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return {std::nullopt, std::move(bytes.problems)};
    }
    Result<Document> content = readDocument(*bytes, path);
    if (!content) {
        return {std::nullopt, std::move(content.problems)};
    }
    return {&adopt(std::make_unique<TreeDocument>(path, std::move(*content), std::move(bytes.value))),
            std::move(content.problems)};
}

TreeDocument& Workspace::create(const QString& folder, const std::vector<std::string>& nodeFiles) {
    std::string path;
    for (int number = 1; path.empty() || find(path) != nullptr || QFileInfo::exists(toQt(path)); ++number) {
        path = absolutePath(folder + "/untitled" + (number > 1 ? QString::number(-number) : "") + ".bt.json");
    }
    Document content;
    for (const std::string& nodeFile : nodeFiles) {
        content.uses.push(QDir(folder).relativeFilePath(toQt(nodeFile)).toStdString());
    }
    return adopt(std::make_unique<TreeDocument>(path, std::move(content), std::nullopt));
}

void Workspace::close(TreeDocument& document) {
    emit closing(&document);
    const std::string path = document.path();
    const bool differsFromDisk = document.isModified() || !document.isOnDisk();
    std::erase_if(documents_, [&document](const auto& each) { return each.get() == &document; });
    if (differsFromDisk) {
        announce(path);
    }
}

TreeDocument* Workspace::find(const std::string& path) const {
    const auto found = std::ranges::find(documents_, path, &TreeDocument::path);
    return found != documents_.end() ? found->get() : nullptr;
}

Sources Workspace::sources() const {
    return {.openDocument = [this](const std::string& path) {
        const TreeDocument* document = find(path);
        return document != nullptr ? document->snapshot() : nullptr;
    }};
}

void Workspace::setGame(std::shared_ptr<const RegistryBase> registry, std::set<std::string> trees) {
    if (registry != registry_ || trees != gameTrees_) {
        registry_ = std::move(registry);
        gameTrees_ = std::move(trees);
        for (const auto& document : documents_) {
            check(*document);
        }
    }
}

TreeDocument& Workspace::adopt(std::unique_ptr<TreeDocument> document) {
    TreeDocument& added = *documents_.emplace_back(std::move(document));
    connect(&added, &TreeDocument::edited, this, [this, &added] { announce(added.path()); });
    connect(&added, &TreeDocument::saved, this, [this, &added](const std::string& formerPath) {
        if (formerPath != added.path()) {
            check(added);
            emit treeMoved(formerPath, added.path());
            announce(formerPath);
            announce(added.path());
        }
    });
    check(added);
    emit opened(&added);
    return added;
}

void Workspace::check(TreeDocument& document) const {
    const RegistryBase* registry = gameTrees_.contains(document.path()) ? registry_.get() : nullptr;
    document.setAnalysis(analyze(document.path(), sources(), registry));
}

void Workspace::announce(const std::string& path) {
    for (const auto& document : documents_) {
        const TreeAnalysis& analysis = document->analysis();
        // A tree with errors may be waiting for this very file.
        if (std::ranges::find(analysis.trees, path, &TreeAnalysis::File::path) != analysis.trees.end() ||
            hasErrors(analysis.problems)) {
            check(*document);
        }
    }
    emit treeChanged(path);
}

} // namespace copse::editor
