#include "document/workspace.h"

#include "document/references.h"
#include "document/text.h"

#include <copse/load/file_kinds.h>

#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

std::size_t hashOf(const Result<std::string>& bytes) {
    return std::hash<std::optional<std::string>>()(bytes.value);
}

} // namespace

Result<TreeDocument*> Workspace::open(const std::string& path) {
    Result<TreeDocument*> document = peek(path);
    if (auto hidden = hidden_.extract(path)) {
        check(**document); // What it depends on may have changed while it was hidden.
        show(std::move(hidden.mapped()));
    }
    return document;
}

TreeDocument& Workspace::create(const std::string& folder, const std::vector<std::string>& nodeFiles) {
    std::string path;
    for (int number = 1; path.empty() || find(path) != nullptr || QFileInfo::exists(toQt(path)); ++number) {
        path = absolutePath(toQt(folder) + "/untitled" + (number > 1 ? QString::number(-number) : "") + ".bt.json");
    }
    Document file;
    for (const std::string& target : nodeFiles) {
        file.uses.push(referenceFrom(path, target));
    }
    return show(adopt(path, std::move(file), std::nullopt));
}

TreeDocument& Workspace::createVariant(const std::string& base) {
    const auto pathFor = [&base](const std::string& stem) { return folderOf(base) + '/' + stem + ".bt.json"; };
    const std::string path = pathFor(freeName(stemOf(base).toStdString() + "-variant", [&](const std::string& stem) {
        return find(pathFor(stem)) != nullptr || QFileInfo::exists(toQt(pathFor(stem)));
    }));
    Document file;
    file.base = referenceFrom(path, base);
    return show(adopt(path, std::move(file), std::nullopt));
}

Result<TreeDocument*> Workspace::peekNodeFile(const std::string& path) {
    if (find(path) == nullptr && !hidden_.contains(path) && !QFileInfo::exists(toQt(path))) {
        hidden_[path] = adopt(path, {}, std::nullopt);
    }
    return peek(path);
}

TreeDocument& Workspace::createAt(const std::string& path) {
    return show(adopt(path, {}, std::nullopt));
}

void Workspace::close(TreeDocument& document) {
    emit closing(&document);
    const auto place = std::ranges::find(documents_, &document, &std::unique_ptr<TreeDocument>::get);
    std::unique_ptr<TreeDocument> closed = std::move(*place);
    documents_.erase(place);
    const std::string path = document.path();
    if (document.isModified() || !document.isOnDisk()) {
        closed.reset();
        setReach(path, {});
        announce(path);
    } else {
        lastRead_[path] = hashOf({document.bytesOnDisk(), {}});
        hidden_[path] = std::move(closed);
    }
}

TreeDocument* Workspace::find(const std::string& path) const {
    const auto found = std::ranges::find(documents_, path, &TreeDocument::path);
    return found != documents_.end() ? found->get() : nullptr;
}

Result<TreeDocument*> Workspace::peek(const std::string& path) {
    if (TreeDocument* known = find(path)) {
        return {known, {}};
    }
    const Result<std::string> bytes = read(path);
    std::optional<std::string> onDisk = isVirtual(path) ? std::nullopt : bytes.value;
    if (const auto hidden = hidden_.find(path); hidden != hidden_.end()) {
        if (hidden->second->bytesOnDisk() == onDisk) {
            if (checkedAtVersion_[path] != projectVersion_) {
                check(*hidden->second);
            }
            return {hidden->second.get(), {}};
        }
        hidden_.erase(hidden);
    }
    Result<Document> file = bytes ? readDocument(*bytes, path) : Result<Document>{std::nullopt, bytes.problems};
    if (bytes && bytes->empty()) { // As a file manager's New File leaves it.
        file = {Document(), {}};
    }
    if (!file) {
        return {std::nullopt, std::move(file.problems)};
    }
    if (kindByName(path) == FileKind::Nodes) {
        file.problems.clear(); // They are those of a tree. Its analysis has the right ones.
    }
    return {(hidden_[path] = adopt(path, std::move(*file), std::move(onDisk))).get(), std::move(file.problems)};
}

void Workspace::addVirtual(const std::string& path, std::string text) {
    if (std::string& held = virtual_[path]; held != text) {
        held = std::move(text);
        hidden_.erase(path);
        if (TreeDocument* stale = find(path); stale != nullptr && !stale->isModified() && isVirtual(path)) {
            stale->reloadAs(readDocument(held, path).value.value_or(Document()));
        }
        announce(path);
    }
}

bool Workspace::isVirtual(const std::string& path) const {
    return virtual_.contains(path) && !QFileInfo::exists(toQt(path));
}

Paths Workspace::virtualTrees() const {
    Paths paths;
    for (const auto& [path, text] : virtual_) {
        if (isVirtual(path)) {
            paths.insert(path);
        }
    }
    return paths;
}

Result<std::string> Workspace::read(const std::string& path) const {
    if (const ScenarioDocument* scenario = findScenario(path); scenario != nullptr && scenario->isModified()) {
        return {scenario->text(), {}};
    }
    return isVirtual(path) ? Result<std::string>{virtual_.at(path), {}} : readFile(path);
}

Sources Workspace::frozenSources() const {
    std::map<std::string, std::string> texts(virtual_.begin(), virtual_.end());
    std::map<std::string, std::shared_ptr<const Document>> trees;
    for (const auto& open : documents()) {
        if (!open->isNodeFile()) {
            trees.emplace(open->path(), open->snapshot());
        } else if (open->isModified() || !open->isOnDisk()) {
            texts[open->path()] = open->text();
        }
    }
    for (const auto& scenario : scenarios_) {
        if (scenario->isModified()) {
            texts[scenario->path()] = scenario->text();
        }
    }
    Sources frozen = diskSources();
    frozen.read = [texts](const std::string& path) {
        return texts.contains(path) ? Result<std::string>{texts.at(path), {}} : readFile(path);
    };
    frozen.openDocument = [trees](const std::string& path) { return trees.contains(path) ? trees.at(path) : nullptr; };
    return frozen;
}

Sources Workspace::sources(Reach* reached) const {
    const auto readAndNote = [this, reached](const std::string& path) {
        if (reached != nullptr) {
            reached->files.insert(path);
        }
        if (const TreeDocument* open = find(path);
            open != nullptr && open->isNodeFile() && (open->isModified() || !open->isOnDisk())) {
            return Result<std::string>{open->text(), {}};
        }
        Result<std::string> bytes = read(path);
        lastRead_.try_emplace(path, hashOf(bytes));
        return bytes;
    };
    const auto openDocument = [this, reached](const std::string& path) {
        if (reached != nullptr) {
            reached->files.insert(path);
            reached->trees.insert(path);
        }
        const TreeDocument* document = find(path);
        return document != nullptr ? document->snapshot() : nullptr;
    };
    Sources sources = diskSources();
    sources.read = readAndNote;
    sources.openDocument = openDocument;
    return sources;
}

Paths Workspace::filesInUse() const {
    Paths paths;
    for (const auto& [path, hash] : lastRead_) {
        paths.insert(path);
    }
    for (const auto& document : documents_) {
        paths.insert(document->path());
    }
    return paths;
}

void Workspace::noticeChangedSources() {
    // Their histories would lead back to what the file no longer holds.
    std::erase_if(scenarios_,
                  [](const auto& scenario) { return !scenario->isModified() && scenario->wasChangedOnDisk(); });
    Paths changed;
    for (auto& [path, hash] : lastRead_) {
        if (const std::size_t now = find(path) == nullptr ? hashOf(read(path)) : hash; now != hash) {
            hash = now;
            changed.insert(path);
        }
    }
    announce(changed);
}

void Workspace::noteMove(const std::string& from, const std::string& to) {
    if (ScenarioDocument* scenario = findScenario(from)) {
        scenario->follow(to, std::identity());
    }
    emit treeMoved(from, to);
    announce(from);
    announce(to);
}

std::unique_ptr<TreeDocument> Workspace::adopt(std::string path, Document file,
                                               std::optional<std::string> bytesOnDisk) {
    auto document = std::make_unique<TreeDocument>(std::move(path), std::move(file), std::move(bytesOnDisk));
    TreeDocument* added = document.get();
    connect(added, &TreeDocument::edited, this, [this, added](bool mattersToRun) { onEdited(*added, mattersToRun); });
    connect(added, &TreeDocument::severalChanging, this, [this](bool isUnderWay) {
        if (isUnderWay) {
            changing_.emplace();
        } else {
            finishSeveral();
        }
    });
    connect(added, &TreeDocument::moved, this, [this, added](const std::string& formerPath) {
        hidden_.erase(added->path());
        setReach(formerPath, {});
        check(*added);
        noteMove(formerPath, added->path());
        relist();
    });
    connect(added, &TreeDocument::previewRequested, this, [this, added](const std::shared_ptr<const Document>& draft) {
        added->setPreviewedProblems(analyzeAs(*added, draft, nullptr).problems);
    });
    check(*added);
    return document;
}

TreeDocument& Workspace::show(std::unique_ptr<TreeDocument> document, bool isOneOfMany) {
    hidden_.erase(document->path()); // A new tree can take the name of a file that has gone.
    TreeDocument& shown = *documents_.emplace_back(std::move(document));
    emit opened(&shown, isOneOfMany);
    return shown;
}

} // namespace copse::editor
