// The file commands that save and close.

#include "document/references.h"
#include "document/text.h"
#include "widgets/dialogs.h"
#include "widgets/preferences.h"
#include "widgets/widgets.h"
#include "workbench/file_commands.h"

#include <copse/files/disk.h>
#include <copse/json/parse.h>

#include <QPointer>

#include <algorithm>
#include <span>

namespace copse::editor {
namespace {

/// A tree, and then all whose unsaved edits are grouped with its own, however indirectly.
std::vector<TreeDocument*> savedTogether(TreeDocument& document) {
    std::vector<TreeDocument*> trees{&document};
    std::set<const TreeDocument*> seenTrees{&document};
    std::set<const UndoGroup*> seenGroups;
    for (std::size_t next = 0; next < trees.size(); ++next) {
        for (const UndoGroup* group : trees[next]->unsavedGroups()) {
            if (!seenGroups.insert(group).second) {
                continue;
            }
            for (TreeDocument* grouped : group->documents) {
                if (grouped != nullptr && grouped->isModified() && seenTrees.insert(grouped).second) {
                    trees.push_back(grouped);
                }
            }
        }
    }
    return trees;
}

QString namesOf(std::span<TreeDocument* const> trees) {
    QStringList names;
    std::ranges::transform(trees, std::back_inserter(names),
                           [](const TreeDocument* tree) { return fileNameOf(tree->path()); });
    return listOfNames(names);
}

std::vector<TreeDocument*> unsavedNodeFilesOf(const Workspace& workspace, const TreeDocument& document) {
    std::vector<TreeDocument*> files;
    for (const auto& other : workspace.documents()) {
        if (other->isNodeFile() && other->isModified() &&
            usesNodeFile(document.content().file, document.path(), other->path())) {
            files.push_back(other.get());
        }
    }
    return files;
}

} // namespace

bool FileCommands::save(TreeDocument& document) {
    commitTyping();
    std::vector<TreeDocument*> trees = savedTogether(document);
    for (TreeDocument* nodeFile : unsavedNodeFilesOf(*workspace_, document)) { // It may need what they declare.
        std::ranges::copy_if(savedTogether(*nodeFile), std::back_inserter(trees),
                             [&trees](const TreeDocument* other) { return std::ranges::count(trees, other) == 0; });
    }
    // New files come first, since calling one off must leave the others as they were.
    for (TreeDocument* tree : trees) {
        ownCopies_.own(tree->path());
        if (!tree->isOnDisk() && !tree->isNodeFile() && !saveAs(*tree)) {
            return false;
        }
    }
    std::erase_if(trees, [&document](const TreeDocument* tree) { return !tree->isModified() && tree != &document; });
    if (!mayOverwrite(trees) || !mayDropComments(trees)) {
        return false;
    }
    if (const Problems problems = TreeDocument::saveTogether(trees); !problems.empty()) {
        showProblems(tabs_,
                     (trees.size() == 1 ? tr("%1 was not saved. Your edits are still here.")
                                        : tr("%1 belong together, so none was saved. Your edits are still here."))
                         .arg(namesOf(trees)),
                     problems);
        return false;
    }
    preferences_->noteRecent(document.path());
    if (std::ranges::any_of(trees, &TreeDocument::isNodeFile)) {
        workspace_->relist(); // It may be new.
    }
    return true;
}

bool FileCommands::save(ScenarioDocument& scenario) {
    const QPointer<ScenarioDocument> stillOpen = &scenario;
    const QString name = fileNameOf(ownCopies_.own(scenario.path()));
    Problems unused;
    ProblemSink sink(unused, {});
    const std::optional<JsonFile> former = parseJson(scenario.bytesOnDisk(), sink);
    if ((scenario.wasChangedOnDisk() &&
         !confirmSave(
             tabs_,
             tr("Another program has changed %1 since it was opened. Saving replaces those changes.").arg(name))) ||
        (former && former->firstComment &&
         !confirmSave(tabs_, tr("%1 has JSON comments. The saved file will not have them.").arg(name))) ||
        stillOpen == nullptr) {
        return false;
    }
    const Problems problems = scenario.save();
    if (!problems.empty()) {
        showProblems(tabs_, tr("%1 was not saved. Your edits are still here.").arg(name), problems);
    }
    return problems.empty();
}

bool FileCommands::saveAs(TreeDocument& document) {
    const std::string path =
        chooseNewFile(tabs_, tr("Save As"), document.path(), document.isNodeFile() ? tr("Node files") : tr("Trees"),
                      document.isNodeFile() ? ".nodes.json" : ".bt.json");
    if (path.empty()) {
        return false;
    }
    if (const TreeDocument* other = workspace_->find(path); other != nullptr && other != &document) {
        ask(tabs_, tr("%1 is open in another tab. Close it first, or choose another name.").arg(fileNameOf(path)),
            QMessageBox::Ok, QMessageBox::Ok);
        return false;
    }
    if (path == document.path() && document.isOnDisk()) {
        return save(document);
    }
    const std::string formerPath = document.isOnDisk() ? path : document.path();
    if (!write(document, path)) {
        return false;
    }
    if (formerPath != path) { // A new tree had a made-up name, which others may already be using.
        for (const auto& caller : workspace_->documents()) {
            const PathMap follow = [&](const std::string& reference) {
                return resolvePath(caller->path(), reference) == formerPath ? referenceFrom(caller->path(), path)
                                                                            : reference;
            };
            caller->edit(tr("Follow %1").arg(fileNameOf(path)),
                         [&follow](Draft& draft) { mapPaths(static_cast<Content&>(draft), follow); });
        }
    }
    if (!isInFolder(path, workspace_->folder())) {
        workspace_->setFolder(folderOf(path));
    }
    workspace_->relist();
    return true;
}

bool FileCommands::forEachUnsavedScenario(const std::function<bool(ScenarioDocument&)>& visit) {
    QList<QPointer<ScenarioDocument>> scenarios;
    for (const auto& scenario : workspace_->scenarios()) {
        scenarios << scenario.get();
    }
    return std::ranges::all_of(scenarios, [&visit](ScenarioDocument* scenario) {
        return scenario == nullptr || !scenario->isModified() || visit(*scenario);
    });
}

bool FileCommands::saveAll() {
    commitTyping();
    return forEachUnsavedScenario([this](ScenarioDocument& scenario) { return save(scenario); }) &&
           std::ranges::all_of(openTrees(), [this](TreeDocument* document) {
               return document == nullptr || !document->isModified() || save(*document);
           });
}

bool FileCommands::close(TreeDocument& document) {
    commitTyping();
    const std::vector<TreeDocument*> trees = savedTogether(document);
    QString question = tr("Save the changes to %1?").arg(namesOf(trees));
    if (trees.size() > 1) {
        question +=
            "\n\n" + tr("They share an edit, such as a key's new name, so they are saved or discarded together.");
    }
    const QList<QPointer<TreeDocument>> tied(trees.begin() + 1, trees.end());
    if (!mayDiscard(document, question)) {
        return false;
    }
    const bool isDiscarded = tabs_->holdsUnsavedWork(document);
    workspace_->close(document);
    for (TreeDocument* other : tied) {
        if (isDiscarded && other != nullptr) {
            workspace_->close(*other);
        }
    }
    tabs_->focusFront();
    return true;
}

bool FileCommands::prepareToQuit() {
    commitTyping();
    const auto mayLose = [this](ScenarioDocument& scenario) {
        const auto answer = ask(tabs_, tr("Save the changes to %1?").arg(fileNameOf(scenario.path())),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
        return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(scenario));
    };
    std::set<const TreeDocument*> settled;
    return forEachUnsavedScenario(mayLose) && std::ranges::all_of(openTrees(), [&](TreeDocument* document) {
               if (document == nullptr || settled.contains(document)) {
                   return true;
               }
               const std::vector<TreeDocument*> trees = savedTogether(*document); // One answer goes for them all.
               if (tabs_->holdsUnsavedWork(*document)) {
                   settled.insert(trees.begin(), trees.end());
               }
               return mayDiscard(*document, tr("Save the changes to %1?").arg(namesOf(trees)));
           });
}

bool FileCommands::mayOverwrite(std::vector<TreeDocument*> trees) {
    std::erase_if(trees, [](const TreeDocument* tree) { return !tree->wasChangedOnDisk(); });
    return trees.empty() ||
           confirmSave(tabs_, tr("Another program has changed %1 since it was opened. Saving replaces those changes.")
                                  .arg(namesOf(trees)));
}

bool FileCommands::mayDropComments(std::vector<TreeDocument*> trees) {
    std::erase_if(trees, [](const TreeDocument* tree) { return !tree->firstComment(); });
    if (trees.size() == 1) {
        const std::uint32_t line = trees.front()->firstComment().value_or(Place()).line;
        return confirmSave(tabs_, tr("%1 has JSON comments, the first on line %2. The saved file will not have them.")
                                      .arg(namesOf(trees), QString::number(line)));
    }
    return trees.empty() ||
           confirmSave(tabs_, tr("%1 have JSON comments. The saved files will not have them.").arg(namesOf(trees)));
}

bool FileCommands::write(TreeDocument& document, const std::string& path) {
    commitTyping();
    if ((path == document.path() && !mayOverwrite({&document})) || !mayDropComments({&document})) {
        return false;
    }
    const Problems problems = document.saveAs(path);
    if (!problems.empty()) {
        showProblems(tabs_, tr("%1 was not saved. Your edits are still here.").arg(fileNameOf(path)), problems);
        return false;
    }
    preferences_->noteRecent(path);
    if (run_->link() != nullptr && !document.isNodeFile() && !hasErrors(document.problems()) &&
        hasErrors(analyze(path, workspace_->sources()).problems)) {
        tabs_->flash(tr("Your node files are older than the game, so tests and exports of this tree will fail. Run > "
                        "Save the Game's Node File updates them."));
    }
    return true;
}

bool FileCommands::mayDiscard(TreeDocument& document, const QString& question) {
    if (!tabs_->holdsUnsavedWork(document)) {
        return true;
    }
    tabs_->bringToFront(document);
    const auto answer =
        ask(tabs_, question, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(document));
}

} // namespace copse::editor
