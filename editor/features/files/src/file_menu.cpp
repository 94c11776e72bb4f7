#include "file_menu.h"
#include "canvas/picture.h"
#include "document/saving.h"
#include "document/text.h"
#include "importing.h"
#include "run/game_link.h"
#include "widgets/dialogs.h"
#include "widgets/preferences.h"
#include "widgets/widgets.h"
#include "workbench/file_commands.h"
#include "workbench/workbench.h"

#include <copse/interop/export_btcpp.h>
#include <copse/write/export.h>

#include <QCoreApplication>
#include <QDir>
#include <QMenu>
#include <QProcess>

namespace copse::editor {
namespace {

void tellOfErrors(const Workbench& bench, const TreeDocument& document, const Problems& problems) {
    showProblems(bench.tabs,
                 QObject::tr("%1 cannot be exported until its errors are fixed.").arg(fileNameOf(document.path())),
                 problems);
}

void exportForGame(const Workbench& bench, const TreeDocument& document) {
    Result<std::string> text = exportTree(document.path(), bench.workspace->sources());
    QString remark;
    if (const GameLink* game = bench.run->link(); !text && game != nullptr) {
        if (const Result<Program> program =
                compile(document.path(), *game->client().registry(), bench.workspace->sources())) {
            text = {exportProgram(*program), {}};
            remark =
                QObject::tr("Your node files are older than the game: Run > Save the Game's Node File updates them.");
        }
    }
    if (!text) {
        tellOfErrors(bench, document, text.problems);
        return;
    }
    // A game's assets are seldom beside the trees, so the place is remembered for each.
    QVariantMap places = bench.preferences->value("exports").toMap();
    const QString beside = toQt(pathBeside(document.path(), ".export.json"));
    const std::string path = chooseNewFile(bench.tabs, QObject::tr("Export for a Game"),
                                           places.value(toQt(document.path()), beside).toString().toStdString(),
                                           QObject::tr("Exports"), ".export.json");
    if (!path.empty()) {
        places.insert(toQt(document.path()), toQt(path));
        bench.preferences->setValue("exports", places);
        bench.tellOfWriting(path, saveCopseFile(path, *text), remark);
    }
}

void exportXml(const Workbench& bench, const TreeDocument& document) {
    const Result<std::string> text = interop::exportBtcpp(document.path(), bench.workspace->sources());
    if (!text) {
        tellOfErrors(bench, document, text.problems);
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

void exportAs(const Workbench& bench, const TreeDocument& document, const QString& kind, const QString& ending) {
    // Taken first, since another tab can come to the front while the dialog waits.
    const Flow flow = bench.tabs->flow();
    const IdSet collapsed = bench.tabs->canvas()->collapsed();
    const std::string path =
        chooseNewFile(bench.tabs, QObject::tr("Export Picture"), pathBeside(document.path(), ending), kind, ending);
    if (!path.empty()) {
        bench.tellOfWriting(path, exportPicture(document, flow, collapsed, path));
    }
}

void addRecentMenu(QMenu& parent, const Workbench& bench) {
    QMenu* menu = parent.addMenu(QObject::tr("Open Recent"));
    const auto fill = [menu, bench] {
        menu->clear();
        for (const QString& path : bench.preferences->recent()) {
            const QFileInfo file(path);
            menu->addAction(plainMenuText(file.fileName() + "  ·  " + file.dir().dirName()), bench.files,
                            [files = bench.files, path] { files->open(path.toStdString()); });
        }
        menu->setEnabled(!menu->isEmpty());
    };
    fill();
    // Queued, since it is one of these actions that changes the list.
    QObject::connect(bench.preferences, &Preferences::recentChanged, menu, fill, Qt::QueuedConnection);
}

} // namespace

void fillFileMenu(QMenu& menu, const Workbench& bench) {
    Commands& commands = *bench.commands;
    FileCommands* files = bench.files;
    commands.add(menu, {command::kNewTree, QObject::tr("New Tree"), {QKeySequence::New}},
                 [files] { files->createTree(); });
    commands.add(menu, {"newWindow", QObject::tr("New Window"), {Qt::CTRL | Qt::SHIFT | Qt::Key_N}}, [files] {
        QProcess::startDetached(QCoreApplication::applicationFilePath(), {toQt(files->currentFolder())});
    });
    menu.addSeparator();
    commands.add(menu, {command::kOpen, QObject::tr("Open…"), {QKeySequence::Open}},
                 [bench, files] { files->open(chooseFile(bench.tabs, files->currentFolder())); });
    commands.add(
        menu, {command::kOpenFolder, QObject::tr("Open Folder…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O}},
        [bench, files] { files->open(chooseFolder(bench.tabs, QObject::tr("Open Folder"), files->currentFolder())); });
    addRecentMenu(menu, bench);
    commands.add(menu, {"start", QObject::tr("Start Page and Samples"), {Qt::ALT | Qt::Key_Home}},
                 [bench] { bench.tabs->showStartPage(); });
    menu.addSeparator();
    commands.add(menu, {"save", QObject::tr("Save"), {QKeySequence::Save}}, {},
                 [files](TreeDocument& tree) { files->save(tree); });
    commands.add(menu, {"saveAs", QObject::tr("Save As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}}, {},
                 [files](TreeDocument& tree) { files->saveAs(tree); });
    commands.add(menu, {"saveAll", QObject::tr("Save All"), {Qt::CTRL | Qt::ALT | Qt::Key_S}},
                 [files] { files->saveAll(); });
    commands.add(menu, {"renameFile", QObject::tr("Rename File…")}, &TreeDocument::isOnDisk,
                 [files](TreeDocument& tree) { files->rename(tree.path()); });
    menu.addSeparator();
    commands.add(menu, {"import", QObject::tr("Import…")}, [bench] { importTrees(bench); });
    commands.add(menu, {"export", QObject::tr("Export for a Game…"), {Qt::CTRL | Qt::ALT | Qt::Key_E}}, {},
                 [bench](TreeDocument& tree) { exportForGame(bench, tree); });
    commands.add(menu, {"exportBtcpp", QObject::tr("Export for BehaviorTree.CPP…")}, {},
                 [bench](TreeDocument& tree) { exportXml(bench, tree); });
    commands.add(menu, {"exportSvg", QObject::tr("Export as SVG…")}, {},
                 [bench](TreeDocument& tree) { exportAs(bench, tree, QObject::tr("SVG drawings"), ".svg"); });
    commands.add(menu, {"exportPng", QObject::tr("Export as PNG…")}, {},
                 [bench](TreeDocument& tree) { exportAs(bench, tree, QObject::tr("PNG pictures"), ".png"); });
    menu.addSeparator();
    commands.add(menu, {"close", QObject::tr("Close Tree"), {Qt::CTRL | Qt::Key_W, Qt::CTRL | Qt::Key_F4}}, {},
                 [files](TreeDocument& tree) { files->close(tree); });
    commands.add(menu, {"quit", QObject::tr("Quit"), {Qt::CTRL | Qt::Key_Q}},
                 [bench] { bench.tabs->window()->close(); });
}

} // namespace copse::editor
