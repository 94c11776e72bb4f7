#include "canvas/picture.h"
#include "debug/game_link.h"
#include "document/saving.h"
#include "document/text.h"
#include "shell/dialogs.h"
#include "shell/file_commands.h"
#include "shell/menus.h"
#include "shell/preferences.h"
#include "style/widgets.h"

#include <copse/interop/export_btcpp.h>
#include <copse/tools/export.h>

#include <QCoreApplication>
#include <QDir>
#include <QMenu>
#include <QProcess>

namespace copse::editor {
namespace {

void tellOfErrors(const Parts& parts, const TreeDocument& document, const Problems& problems) {
    showProblems(parts.tabs,
                 QObject::tr("%1 cannot be exported until its errors are fixed.").arg(fileNameOf(document.path())),
                 problems);
}

void exportForGame(const Parts& parts, const TreeDocument& document) {
    Result<std::string> text = exportTree(document.path(), parts.workspace->sources());
    QString remark;
    if (const GameLink* game = parts.run->game(); !text && game != nullptr) {
        if (const Result<Program> program =
                compile(document.path(), *game->client().registry(), parts.workspace->sources())) {
            text = {exportProgram(*program), {}};
            remark =
                QObject::tr("Your node files are older than the game: Run > Save the Game's Node File updates them.");
        }
    }
    if (!text) {
        tellOfErrors(parts, document, text.problems);
        return;
    }
    // A game's assets are seldom beside the trees, so the place is remembered for each.
    QVariantMap places = parts.preferences->value("exports").toMap();
    const QString beside = toQt(pathBeside(document.path(), ".export.json"));
    const std::string path = chooseNewFile(parts.tabs, QObject::tr("Export for a Game"),
                                           places.value(toQt(document.path()), beside).toString().toStdString(),
                                           QObject::tr("Exports"), ".export.json");
    if (!path.empty()) {
        places.insert(toQt(document.path()), toQt(path));
        parts.preferences->setValue("exports", places);
        tellOfWriting(parts, path, replaceFile(path, *text), remark);
    }
}

void exportXml(const Parts& parts, const TreeDocument& document) {
    const Result<std::string> text = interop::exportBtcpp(document.path(), parts.workspace->sources());
    if (!text) {
        tellOfErrors(parts, document, text.problems);
        return;
    }
    const std::string path = chooseNewFile(parts.tabs, QObject::tr("Export for BehaviorTree.CPP"),
                                           pathBeside(document.path(), ".xml"), QObject::tr("XML files"), ".xml");
    if (path.empty()) {
        return;
    }
    const Problems failures = replaceFile(path, *text);
    tellOfWriting(parts, path, failures);
    if (failures.empty() && !text.problems.empty()) {
        QStringList lines;
        for (const Problem& problem : text.problems) {
            const TreeDocument* tree = parts.workspace->find(problem.file);
            const Node* node = tree != nullptr ? tree->node(problem.node) : nullptr;
            lines << fileNameOf(problem.file) + (node != nullptr ? ", " + titleOf(*node) : "") + ": " +
                         asSentence(problem.message);
        }
        showReport(parts.tabs, QObject::tr("Exported"),
                   QObject::tr("%1 is written, but that format cannot say everything.").arg(fileNameOf(path)),
                   lines.join("\n\n"));
    }
}

void exportAs(const Parts& parts, const TreeDocument& document, const QString& kind, const QString& ending) {
    // Taken first, since another tab can come to the front while the dialog waits.
    const Flow flow = parts.tabs->flow();
    const IdSet collapsed = parts.tabs->canvas()->collapsed();
    const std::string path =
        chooseNewFile(parts.tabs, QObject::tr("Export Picture"), pathBeside(document.path(), ending), kind, ending);
    if (!path.empty()) {
        tellOfWriting(parts, path, exportPicture(document, flow, collapsed, path));
    }
}

void addRecentMenu(QMenu& parent, const Parts& parts) {
    QMenu* menu = parent.addMenu(QObject::tr("Open Recent"));
    const auto fill = [menu, parts] {
        menu->clear();
        for (const QString& path : parts.preferences->recent()) {
            const QFileInfo file(path);
            menu->addAction(plainMenuText(file.fileName() + "  ·  " + file.dir().dirName()), parts.files,
                            [files = parts.files, path] { files->open(path.toStdString()); });
        }
        menu->setEnabled(!menu->isEmpty());
    };
    fill();
    // Queued, since it is one of these actions that changes the list.
    QObject::connect(parts.preferences, &Preferences::recentChanged, menu, fill, Qt::QueuedConnection);
}

} // namespace

void tellOfWriting(const Parts& parts, const std::string& path, const Problems& problems, const QString& remark) {
    if (problems.empty()) {
        parts.tabs->flash(
            (QObject::tr("Saved %1.").arg(QDir::toNativeSeparators(toQt(path))) + ' ' + remark).trimmed());
    } else {
        showProblems(parts.tabs, QObject::tr("%1 was not written.").arg(fileNameOf(path)), problems);
    }
}

void fillFileMenu(QMenu& menu, const Parts& parts) {
    Commands& commands = *parts.commands;
    FileCommands* files = parts.files;
    commands.add(menu, {"newTree", QObject::tr("New Tree"), {QKeySequence::New}}, [files] { files->createTree(); });
    commands.add(menu, {"newWindow", QObject::tr("New Window"), {Qt::CTRL | Qt::SHIFT | Qt::Key_N}}, [files] {
        QProcess::startDetached(QCoreApplication::applicationFilePath(), {toQt(files->currentFolder())});
    });
    menu.addSeparator();
    commands.add(menu, {"open", QObject::tr("Open…"), {QKeySequence::Open}},
                 [parts, files] { files->open(chooseFile(parts.tabs, files->currentFolder())); });
    commands.add(menu, {"openFolder", QObject::tr("Open Folder…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O}}, [parts, files] {
        files->open(chooseFolder(parts.tabs, QObject::tr("Open Folder"), files->currentFolder()));
    });
    addRecentMenu(menu, parts);
    commands.add(menu, {"start", QObject::tr("Start Page and Samples"), {Qt::ALT | Qt::Key_Home}},
                 [parts] { parts.tabs->showStartPage(); });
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
    commands.add(menu, {"import", QObject::tr("Import…")}, [parts] { importTrees(parts); });
    commands.add(menu, {"export", QObject::tr("Export for a Game…"), {Qt::CTRL | Qt::ALT | Qt::Key_E}}, {},
                 [parts](TreeDocument& tree) { exportForGame(parts, tree); });
    commands.add(menu, {"exportBtcpp", QObject::tr("Export for BehaviorTree.CPP…")}, {},
                 [parts](TreeDocument& tree) { exportXml(parts, tree); });
    commands.add(menu, {"exportSvg", QObject::tr("Export as SVG…")}, {},
                 [parts](TreeDocument& tree) { exportAs(parts, tree, QObject::tr("SVG drawings"), ".svg"); });
    commands.add(menu, {"exportPng", QObject::tr("Export as PNG…")}, {},
                 [parts](TreeDocument& tree) { exportAs(parts, tree, QObject::tr("PNG pictures"), ".png"); });
    menu.addSeparator();
    commands.add(menu, {"close", QObject::tr("Close Tree"), {Qt::CTRL | Qt::Key_W, Qt::CTRL | Qt::Key_F4}}, {},
                 [files](TreeDocument& tree) { files->close(tree); });
    commands.add(menu, {"quit", QObject::tr("Quit"), {Qt::CTRL | Qt::Key_Q}},
                 [parts] { parts.tabs->window()->close(); });
}

} // namespace copse::editor
