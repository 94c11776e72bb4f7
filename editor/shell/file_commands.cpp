#include "shell/file_commands.h"

#include "document/text.h"
#include "shell/scenarios.h"
#include "style/widgets.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>

#include <algorithm>

namespace copse::editor {
namespace {

QMessageBox::StandardButton ask(QWidget* parent, const QString& text, QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton usual) {
    QMessageBox box(QMessageBox::NoIcon, QApplication::applicationDisplayName(), {}, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setDefaultButton(usual);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

bool confirmSave(QWidget* parent, const QString& warning) {
    return ask(parent, warning + "\n\n" + FileCommands::tr("Save anyway?"), QMessageBox::Save | QMessageBox::Cancel,
               QMessageBox::Cancel) == QMessageBox::Save;
}

std::optional<std::string> choosePath(QFileDialog& dialog) {
    dialog.setViewMode(QFileDialog::List); // Qt's own dialog clips the columns of its detail view.
    return dialog.exec() == QDialog::Accepted ? std::optional(absolutePath(dialog.selectedFiles().constFirst()))
                                              : std::nullopt;
}

} // namespace

FileCommands::FileCommands(Workspace& workspace, LiveRun& run, TreeTabs& tabs, const sim::WorldTypes& worlds)
    : QObject(&tabs), workspace_(&workspace), run_(&run), tabs_(&tabs), worlds_(&worlds) {}

Problems FileCommands::tryOpen(const QString& path) {
    const std::string file = absolutePath(path);
    if (workspace_->find(file) != nullptr) {
        return openTree(file);
    }
    Result<std::string> bytes = readFile(file);
    if (!bytes) {
        return std::move(bytes.problems);
    }
    switch (kindOf(file, *bytes)) {
    case FileKind::Scenario: return openScenario(file);
    case FileKind::Tree: return openTree(file);
    default: return {{Severity::Error, file, {}, {}, "this is a node file; open a tree that lists it under \"uses\""}};
    }
}

void FileCommands::open(const std::string& path) {
    if (const Problems problems = tryOpen(toQt(path)); !problems.empty()) {
        showProblems(tr("%1 cannot be opened.").arg(fileNameOf(path)), problems);
    }
}

void FileCommands::chooseAndOpen() {
    QFileDialog dialog(tabs_, tr("Open"), currentFolder(),
                       tr("Trees and scenarios (*.bt.json *.scenario.json);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (const std::optional<std::string> path = choosePath(dialog)) {
        open(*path);
    }
}

void FileCommands::goTo(const std::string& file, const std::string& node) {
    if (kindByName(file) == FileKind::Nodes) {
        tabs_->flash(tr("%1 is a node file: edit it in a text editor.").arg(fileNameOf(file)));
        return;
    }
    open(file);
    if (TreeDocument* document = tabs_->document(); document != nullptr && document->path() == file) {
        document->select(node);
        tabs_->canvas()->reveal(node);
    }
}

void FileCommands::showWatchedTree() {
    const TreeDocument* front = tabs_->document();
    const Program* program = run_->activity().program();
    if (front != nullptr && program != nullptr && run_->trees().contains(front->path()) && !run_->hasIdleRole() &&
        std::ranges::none_of(program->nodes(), [front](const NodeInfo& node) { return *node.file == front->path(); })) {
        showTreeIfItOpens(run_->setup()->treePaths.at(run_->watchedRole()));
    }
}

void FileCommands::createTree() {
    // It starts with the node files of the tree in front, so that the same game nodes are at hand.
    std::vector<std::string> nodeFiles;
    if (const TreeDocument* front = tabs_->document()) {
        for (const Json& reference : front->content().uses.items()) {
            nodeFiles.push_back(resolvePath(front->path(), reference.text()));
        }
    }
    tabs_->bringToFront(workspace_->create(currentFolder(), nodeFiles));
}

bool FileCommands::save(TreeDocument& document) {
    return document.isOnDisk() ? write(document, document.path()) : saveAs(document);
}

bool FileCommands::saveAs(TreeDocument& document) {
    QFileDialog dialog(tabs_, tr("Save As"), toQt(document.path()), tr("Trees (*.bt.json);;All files (*)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("bt.json");
    std::string path = choosePath(dialog).value_or("");
    if (path.empty()) {
        return false;
    }
    // The dialog takes the end of a name such as "guard.v2" for its suffix, and folder searches would miss the file.
    if (!path.ends_with(".json")) {
        path += ".bt.json";
        if (QFileInfo::exists(toQt(path)) && !confirmSave(tabs_, tr("%1 already exists.").arg(fileNameOf(path)))) {
            return false;
        }
    }
    if (const TreeDocument* other = workspace_->find(path); other != nullptr && other != &document) {
        ask(tabs_, tr("%1 is open in another tab. Close it first, or choose another name.").arg(fileNameOf(path)),
            QMessageBox::Ok, QMessageBox::Ok);
        return false;
    }
    return write(document, path);
}

bool FileCommands::saveAll() {
    commitTyping();
    return std::ranges::all_of(workspace_->documents(),
                               [this](const auto& document) { return !document->isModified() || save(*document); });
}

bool FileCommands::close(TreeDocument& document) {
    commitTyping();
    if (!mayDiscard(document)) {
        return false;
    }
    workspace_->close(document);
    return true;
}

bool FileCommands::prepareToQuit() {
    commitTyping();
    return std::ranges::all_of(workspace_->documents(), [this](const auto& document) { return mayDiscard(*document); });
}

Problems FileCommands::openScenario(const std::string& path) {
    Result<sim::Setup> setup = sim::loadScenario(path, *worlds_, workspace_->sources());
    if (!setup) {
        return std::move(setup.problems);
    }
    const std::set<std::string> formerTrees = run_->trees();
    run_->load(std::move(*setup));
    run_->setPlaying(true);
    // The last scenario's trees have done their job, unless they hold unsaved work.
    for (const std::string& tree : formerTrees) {
        if (TreeDocument* open = workspace_->find(tree);
            open != nullptr && !open->isModified() && !run_->trees().contains(tree)) {
            workspace_->close(*open);
        }
    }
    if (const TreeDocument* front = tabs_->document(); front == nullptr || !run_->trees().contains(front->path())) {
        showTreeIfItOpens(run_->setup()->treePaths.at(run_->watchedRole()));
    }
    return {};
}

void FileCommands::showTreeIfItOpens(const std::string& path) {
    // If it does not, the problems list says why.
    if (const Result<TreeDocument*> document = workspace_->open(path)) {
        tabs_->bringToFront(**document);
    }
}

Problems FileCommands::openTree(const std::string& path) {
    Result<TreeDocument*> document = workspace_->open(path);
    if (!document) {
        return std::move(document.problems);
    }
    tabs_->bringToFront(**document);
    if (run_->setup() == nullptr) {
        if (std::optional<sim::Setup> setup = scenarioFor(path, *worlds_, workspace_->sources())) {
            run_->load(std::move(*setup));
            run_->setPlaying(true);
        }
    }
    return {};
}

bool FileCommands::write(TreeDocument& document, const std::string& path) {
    commitTyping();
    const QString name = fileNameOf(document.path());
    if (path == document.path() && document.wasChangedOnDisk() &&
        !confirmSave(
            tabs_,
            tr("Another program has changed %1 since it was opened. Saving replaces those changes.").arg(name))) {
        return false;
    }
    if (const std::optional<Place> comment = document.content().firstComment;
        comment &&
        !confirmSave(tabs_, tr("%1 has JSON comments, the first on line %2. The saved file will not have them.")
                                .arg(name, QString::number(comment->line)))) {
        return false;
    }
    const Problems problems = document.saveAs(path);
    if (!problems.empty()) {
        showProblems(tr("%1 was not saved. Your edits are still here.").arg(fileNameOf(path)), problems);
    }
    return problems.empty();
}

bool FileCommands::mayDiscard(TreeDocument& document) {
    if (!document.isModified()) {
        return true;
    }
    tabs_->bringToFront(document);
    const auto answer = ask(tabs_, tr("Save the changes to %1?").arg(fileNameOf(document.path())),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(document));
}

void FileCommands::showProblems(const QString& headline, const Problems& problems) {
    constexpr std::size_t kMostShown = 8;
    QStringList lines{headline};
    for (const Problem& problem : std::span(problems).first(std::min(problems.size(), kMostShown))) {
        lines << toQt(problem.text());
    }
    if (problems.size() > kMostShown) {
        lines << tr("… and %1 more.").arg(problems.size() - kMostShown);
    }
    ask(tabs_, lines.join("\n\n"), QMessageBox::Ok, QMessageBox::Ok);
}

QString FileCommands::currentFolder() const {
    const TreeDocument* front = tabs_->document();
    return front != nullptr ? QFileInfo(toQt(front->path())).path() : QDir::currentPath();
}

} // namespace copse::editor
