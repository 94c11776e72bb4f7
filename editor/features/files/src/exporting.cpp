#include "exporting.h"

#include "document/saving.h"
#include "document/text.h"
#include "run/game_link.h"
#include "widgets/dialogs.h"
#include "widgets/widgets.h"
#include "workbench/file_commands.h"

#include <copse/files/disk.h>
#include <copse/interop/export_btcpp.h>
#include <copse/tools/export_list.h>
#include <copse/write/export.h>

#include <QInputDialog>

namespace copse::editor {
namespace {

void tellOfErrors(const Workbench& bench, const std::string& tree, Problems problems) {
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
    showProblems(bench.tabs, QObject::tr("%1 cannot be exported until its errors are fixed.").arg(fileNameOf(tree)),
                 problems);
}

/// Empty if none is listed.
std::string listedExportOf(const std::string& tree) {
    const std::vector<ListedExport> list =
        readExportList(exportListBeside(tree)).value.value_or(std::vector<ListedExport>());
    const auto found = std::ranges::find(list, tree, &ListedExport::tree);
    return found != list.end() ? found->file : std::string();
}

/// A game loads whole trees, so a subtree is seldom what is meant. Empty if the user called it off.
std::string chooseTreeToExport(const Workbench& bench, TreeDocument& document) {
    std::vector<std::string> trees =
        listedExportOf(document.path()).empty() ? bench.workspace->rootsAbove(document) : std::vector<std::string>();
    if (trees.empty()) {
        return document.path();
    }
    QStringList names;
    for (const std::string& root : trees) {
        names << nameInFolder(*bench.workspace, root);
    }
    trees.push_back(document.path());
    names << QObject::tr("Only %1").arg(fileNameOf(document.path()));
    bool isAccepted = false;
    const QString chosen = QInputDialog::getItem(bench.tabs, QObject::tr("Export for a Game"),
                                                 QObject::tr("This tree is a subtree. Which tree does your game load?"),
                                                 names, 0, false, &isAccepted);
    return isAccepted ? trees.at(static_cast<std::size_t>(names.indexOf(chosen))) : std::string();
}

bool mayReplace(const Workbench& bench, const std::string& file, const std::string& tree, const std::string& text) {
    const std::optional<std::string> other = holdsText(file, text) ? std::nullopt : otherMainTreeIn(file, tree, text);
    return !other ||
           confirmSave(bench.tabs, QObject::tr("%1 is the export of %2. A game that loads it would run %3 instead.")
                                       .arg(fileNameOf(file), toQt(*other), fileNameOf(tree)));
}

} // namespace

void exportForGame(const Workbench& bench, TreeDocument& document) {
    const std::string tree = chooseTreeToExport(bench, document);
    if (tree.empty()) {
        return;
    }
    Result<std::string> text = exportTree(tree, bench.workspace->sources());
    QString remark;
    if (const GameLink* game = bench.run->link(); !text && game != nullptr) {
        if (const Result<Program> program = compile(tree, *game->client().registry(), bench.workspace->sources())) {
            text = {exportProgram(*program), {}};
            remark =
                QObject::tr("Your node files are older than the game: Run > Save the Game's Node File updates them.");
        }
    }
    if (!text) {
        tellOfErrors(bench, tree, text.problems);
        return;
    }
    const std::string listed = listedExportOf(tree);
    const std::string path = chooseNewFile(bench.tabs, QObject::tr("Export for a Game"),
                                           listed.empty() ? pathBeside(tree, ".export.json") : listed,
                                           QObject::tr("Exports"), ".export.json");
    if (path.empty() || !mayReplace(bench, path, tree, *text)) {
        return;
    }
    const Problems failures = saveCopseFile(path, *text);
    if (failures.empty() && isRegularFile(tree) && !bench.files->ownCopies().isSample(tree)) {
        if (const Problems unlisted = rememberExport(tree, path); !unlisted.empty()) {
            remark += ' ' + QObject::tr("Export All will not know of it: %1").arg(toQt(unlisted.front().text()));
        }
    } else if (!isRegularFile(tree)) {
        remark += ' ' + QObject::tr("Export All will know of it once you save the tree and export it again.");
    }
    bench.tellOfWriting(path, failures, remark.trimmed());
}

void exportAll(const Workbench& bench) {
    commitTyping();
    bench.workspace->relist();
    const ExportRefresh done =
        refreshExports(bench.workspace->listing().trees, bench.workspace->sources(), ExportMode::Write);
    QStringList names;
    std::ranges::transform(done.stale, std::back_inserter(names), fileNameOf);
    if (hasErrors(done.problems)) {
        showProblems(bench.tabs, QObject::tr("Not every export is up to date."), done.problems);
    } else if (done.listedCount == 0) {
        bench.tabs->flash(
            QObject::tr("No tree in this folder has been exported yet. Use Export for a Game once for each."));
    } else {
        bench.tabs->flash(names.isEmpty() ? QObject::tr("All exports are up to date.")
                                          : QObject::tr("Saved %1.").arg(listOfNames(names)));
    }
}

void exportXml(const Workbench& bench, const TreeDocument& document) {
    const Result<std::string> text = interop::exportBtcpp(document.path(), bench.workspace->sources());
    if (!text) {
        tellOfErrors(bench, document.path(), text.problems);
        return;
    }
    const std::string path = chooseNewFile(bench.tabs, QObject::tr("Export for BehaviorTree.CPP"),
                                           pathBeside(document.path(), ".xml"), QObject::tr("XML files"), ".xml");
    if (path.empty()) {
        return;
    }
    const Problems failures = saveFile(path, *text);
    bench.tellOfWriting(path, failures);
    if (failures.empty() && !text.problems.empty()) {
        QStringList lines;
        for (const Problem& problem : text.problems) {
            const TreeDocument* tree = bench.workspace->find(problem.file);
            const Node* node = tree != nullptr ? tree->node(problem.node) : nullptr;
            lines << fileNameOf(problem.file) + (node != nullptr ? ", " + titleOf(*node) : "") + ": " +
                         asSentence(problem.message);
        }
        showReport(bench.tabs, QObject::tr("Exported"),
                   QObject::tr("%1 is written, but that format cannot say everything.").arg(fileNameOf(path)),
                   lines.join("\n\n"));
    }
}

} // namespace copse::editor
