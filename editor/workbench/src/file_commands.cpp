#include "workbench/file_commands.h"

#include "document/references.h"
#include "document/text.h"
#include "edits/rename_file.h"
#include "recordings.h"
#include "run/virtual_files.h"
#include "widgets/dialogs.h"
#include "widgets/preferences.h"
#include "widgets/widgets.h"
#include "workbench/run_commands.h"

#include <copse/base/text.h>
#include <copse/files/disk.h>
#include <copse/flight/flight.h>
#include <copse/load/file_kinds.h>

#include <QDir>
#include <QInputDialog>
#include <QPointer>

#include <algorithm>
#include <span>

namespace copse::editor {
namespace {

/// The one that is named after the open folder, or else the one that runs the most others. Empty if there is none.
std::string mainTreeOf(const Workspace& workspace) {
    constexpr std::size_t kMostLookedAt = 50;
    const std::span trees(workspace.listing().trees);
    if (const auto named = std::ranges::find(trees, fileNameOf(workspace.folder()), stemOf); named != trees.end()) {
        return *named;
    }
    std::string main;
    std::size_t most = 0;
    for (const std::string& tree : trees.first(std::min(trees.size(), kMostLookedAt))) {
        if (const TreeAnalysis analysis = analyze(tree);
            analysis.trees.size() > most && analysis.bodyPath == tree) { // No variant.
            most = analysis.trees.size();
            main = tree;
        }
    }
    return main;
}

} // namespace

FileCommands::FileCommands(Workspace& workspace, LiveRun& run, TreeTabs& tabs, RunCommands& runs,
                           Preferences& preferences, const sim::WorldTypes& worlds)
    : QObject(&tabs),
      workspace_(&workspace),
      run_(&run),
      tabs_(&tabs),
      runs_(&runs),
      preferences_(&preferences),
      worlds_(&worlds),
      ownCopies_(workspace, tabs) {}

Problems FileCommands::tryOpen(const QString& path) {
    const std::string file = QDir::cleanPath(toQt(absolutePath(path))).toStdString();
    if (QFileInfo(path).isDir()) {
        openFolder(file);
    } else if (Problems problems = openFile(file); !problems.empty()) {
        return problems;
    } else if (!isInFolder(file, workspace_->folder()) && !run_->isUneditedRecording()) {
        workspace_->setFolder(folderOf(file));
    }
    tabs_->focusFront();
    // The start page lists the sample scenarios anyway.
    const auto holdsIt = [&file](const sim::WorldType& world) { return isInFolder(file, world.folder); };
    if (kindByName(file) != FileKind::Scenario || std::ranges::none_of(*worlds_, holdsIt)) {
        preferences_->noteRecent(file);
    }
    return {};
}

void FileCommands::openFolder(const std::string& folder) {
    workspace_->setFolder(folder);
    const TreeDocument* front = tabs_->document();
    if (run_->link() != nullptr || (front != nullptr && isInFolder(front->path(), folder))) {
        return;
    }
    runs_->switchWorld([this] { run_->unload(); });
    for (TreeDocument* tree : openTrees()) {
        if (!isInFolder(tree->path(), folder) && !tabs_->holdsUnsavedWork(*tree)) {
            workspace_->close(*tree);
        }
    }
    const std::string main = mainTreeOf(*workspace_);
    if (main.empty() || !openTree(main).empty()) { // If it is broken, the folder is still open.
        tabs_->showStartPage();
    }
    if (workspace_->listing().trees.empty()) {
        tabs_->flash(tr("The folder “%1” has no trees yet. New Tree starts one there.").arg(fileNameOf(folder)));
    }
}

Problems FileCommands::openFile(const std::string& file) {
    if (workspace_->find(file) != nullptr) {
        return openTree(file);
    }
    Result<std::string> bytes = workspace_->read(file);
    if (!bytes) {
        return std::move(bytes.problems);
    }
    switch (kindOf(file, *bytes)) {
    case FileKind::Scenario: return openScenario(file);
    case FileKind::Recording:
        return debug::isFlightRecording(*bytes) ? runs_->showFlight(file, *bytes) : openRecording(file, *bytes);
    case FileKind::Export: return openExport(file);
    case FileKind::Tree: return openTree(file);
    default:
        return kindByName(file)
                   ? openTree(file)
                   : Problems{{Severity::Error, file, {}, {}, "a node file's name must end in .nodes.json"}};
    }
}

void FileCommands::open(const std::string& path) {
    if (path.empty()) {
        return;
    }
    if (const Problems problems = tryOpen(toQt(path)); !problems.empty()) {
        showProblems(tabs_, tr("%1 cannot be opened.").arg(fileNameOf(path)), problems);
    }
}

void FileCommands::show(const std::string& path) {
    if (const Problems problems = openFile(path); problems.empty()) {
        tabs_->focusFront();
    } else {
        showProblems(tabs_, tr("%1 cannot be opened.").arg(fileNameOf(path)), problems);
    }
}

void FileCommands::goTo(const std::string& file, const Selection& where) {
    if (kindByName(file) == FileKind::Scenario) {
        emit scenarioRequested();
        return;
    }
    show(file);
    if (const TreeDocument* document = tabs_->document(); document != nullptr && document->path() == file) {
        tabs_->canvas()->goTo(where);
    }
}

void FileCommands::pointAt(const std::string& file, const Selection& where) {
    const TreeDocument* front = tabs_->document();
    const bool isInFront =
        front != nullptr && (front->path() == file || front->nodesPath() == file); // As in a variant.
    if (!isInFront || front->selection() != where) {
        commitTyping(); // For the node that it was typed for.
    }
    if (isInFront || tabs_->showIfItOpens(file)) {
        tabs_->canvas()->goTo(where);
    }
}

void FileCommands::createTree() {
    // It starts with the node files of the tree in front, or else of the folder, so that the game's nodes are at hand.
    const std::string folder = currentFolder();
    std::vector<std::string> nodeFiles;
    if (const TreeDocument* front = tabs_->document();
        front != nullptr && folderOf(front->path()) == folder && !front->isVariant() && !front->isNodeFile()) {
        for (const Json& reference : front->content().file.uses.items()) {
            nodeFiles.push_back(resolvePath(front->path(), reference.text()));
        }
    } else {
        std::ranges::copy_if(workspace_->listing().nodeFiles, std::back_inserter(nodeFiles),
                             [&folder](const std::string& file) { return folderOf(file) == folder; });
    }
    const TreeDocument& created = workspace_->create(folder, nodeFiles);
    tabs_->bringToFront(created);
    if (!run_->isLoaded()) {
        runs_->runInSandbox(created.path());
    }
    tabs_->focusFront();
}

void FileCommands::createVariant(const std::string& base) {
    tabs_->bringToFront(workspace_->createVariant(base));
    tabs_->focusFront();
}

void FileCommands::rename(const std::string& path) {
    const std::string file = ownCopies_.own(absolutePath(toQt(path)));
    if (tabs_->document() == nullptr) {
        show(file); // The step needs a history to be in.
    }
    bool isAccepted = false;
    const QString name = QInputDialog::getText(tabs_, tr("Rename File"),
                                               tr("New name. The trees and scenarios in the folder will follow."),
                                               QLineEdit::Normal, stemOf(file), &isAccepted);
    if (isAccepted && tabs_->document() != nullptr) {
        renameTreeFile(*workspace_, *tabs_->document(), file, name);
    }
}

Problems FileCommands::openScenario(const std::string& path) {
    Result<sim::Setup> setup = sim::loadScenario(path, *worlds_, workspace_->sources());
    if (!setup && workspace_->findScenario(path) != nullptr) {
        // A mistake in an unsaved edit can be put right only while its scenario runs.
        Sources saved = workspace_->sources();
        saved.read = [path, edited = saved.read](const std::string& file) {
            return file == path ? readFile(file) : edited(file);
        };
        setup = sim::loadScenario(path, *worlds_, saved);
    }
    if (!setup) {
        return std::move(setup.problems);
    }
    runs_->switchWorld([&] { run_->load(std::move(*setup)); });
    run_->setPlaying(true);
    return {};
}

Problems FileCommands::openRecording(const std::string& path, const std::string& bytes) {
    std::string editedCopy;
    Result<sim::Recording> recording = unpackRecording(path, bytes, *worlds_, *workspace_, editedCopy);
    if (!recording) {
        return std::move(recording.problems);
    }
    const std::vector<SourceFile> files = recording->lastFiles();
    runs_->switchWorld([&] { run_->load(std::move(*recording)); });
    if (!files.empty()) {
        workspace_->setFolder(folderOf(files.front().path));
        const QString earlier = editedCopy.empty() ? QString()
                                                   : ' ' + tr("The copies that you edited before are still in %1.")
                                                               .arg(QDir::toNativeSeparators(toQt(editedCopy)));
        tabs_->flash(tr("These trees are the recording's own copies. Editing them leaves your project as it is.") +
                     earlier);
    }
    return {};
}

Problems FileCommands::openExport(const std::string& path) {
    Result<std::string> main = openExportAsVirtual(path, *workspace_);
    if (!main) {
        return std::move(main.problems);
    }
    Problems problems = openTree(*main);
    tabs_->flash(tr("These trees are copies from the export. Editing them leaves it as it is."));
    return problems;
}

Problems FileCommands::openTree(const std::string& path) {
    Result<TreeDocument*> document = workspace_->open(path);
    if (!document) {
        return std::move(document.problems);
    }
    tabs_->bringToFront(**document);
    if ((*document)->isNodeFile()) {
        return {};
    }
    // A sandbox that the user has not touched is no loss.
    if (!run_->isLoaded() ||
        (run_->standIns() != nullptr && !run_->trees().contains(path) && run_->inputs()->recorded().empty())) {
        runs_->run(path);
    }
    return {};
}

QList<QPointer<TreeDocument>> FileCommands::openTrees() const {
    QList<QPointer<TreeDocument>> trees;
    for (const auto& document : workspace_->documents()) {
        trees << document.get();
    }
    return trees;
}

std::string FileCommands::currentFolder() const {
    const std::string& open = workspace_->folder();
    if (const TreeDocument* front = tabs_->document();
        front != nullptr && (open.empty() || isInFolder(front->path(), open))) {
        return folderOf(front->path());
    }
    return open.empty() ? absolutePath(QDir::currentPath()) : open;
}

} // namespace copse::editor
