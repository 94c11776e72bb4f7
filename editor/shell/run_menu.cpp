#include "debug/game_link.h"
#include "document/saving.h"
#include "document/text.h"
#include "shell/attach_dialog.h"
#include "shell/dialogs.h"
#include "shell/file_commands.h"
#include "shell/menus.h"
#include "shell/run_commands.h"
#include "shell/tree_notices.h"

#include <copse/sim/sandbox.h>

#include <QMenu>
#include <QProgressDialog>

namespace copse::editor {
namespace {

std::string suggestedPath(const Parts& parts, const QString& ending) {
    const sim::Setup& setup = *parts.run->setup();
    const std::string& source = setup.scenario->path.empty() ? setup.treePaths.begin()->second : setup.scenario->path;
    return pathBeside(source, ending);
}

void saveRecording(const Parts& parts) {
    parts.run->setPlaying(false);
    if (!parts.run->session()->timeline().isWhole()) {
        parts.tabs->flash(
            QObject::tr("The start of this run has been forgotten to save memory. Reset, and record a shorter one."));
        return;
    }
    const std::string path =
        chooseNewFile(parts.tabs, QObject::tr("Save Recording"), suggestedPath(parts, ".recording.json"),
                      QObject::tr("Recordings"), ".recording.json");
    if (path.empty()) {
        return;
    }
    constexpr Tick kTicksInStep = 64;
    QProgressDialog progress(QObject::tr("Replaying the run to check each tick…"), QObject::tr("Cancel"), 0,
                             static_cast<int>(parts.run->session()->lastTick() / kTicksInStep) + 1, parts.tabs);
    progress.setWindowModality(Qt::ApplicationModal);
    progress.setMinimumDuration(500);
    const std::optional<sim::Recording> recording = parts.run->session()->record([&progress](Tick tick) {
        if (tick % kTicksInStep == 0) {
            progress.setValue(static_cast<int>(tick / kTicksInStep));
        }
        return !progress.wasCanceled();
    });
    progress.reset();
    if (recording) {
        const Result<std::string> text = sim::writeRecording(*recording, path);
        tellOfWriting(parts, path, text ? replaceFile(path, *text) : text.problems,
                      parts.run->session()->hasWaitingEdit()
                          ? QObject::tr("Your last edit is not in it, since it has not been played yet.")
                          : QString());
    }
}

void saveScript(const Parts& parts) {
    parts.run->setPlaying(false);
    const std::string path =
        chooseNewFile(parts.tabs, QObject::tr("Save as Script"), suggestedPath(parts, ".script.json"),
                      QObject::tr("Scripts"), ".script.json");
    if (path.empty() || !parts.run->isSandbox()) {
        return;
    }
    const sim::Session& session = *parts.run->session();
    const sim::SandboxScript script = scriptOf(session.timeline(), session.simulation(), session.seed());
    QStringList lacks;
    if (script.lacksEdits) {
        lacks << QObject::tr("edits");
    }
    if (script.lacksForcing) {
        lacks << QObject::tr("forced results");
    }
    tellOfWriting(parts, path, replaceFile(path, script.text),
                  lacks.isEmpty() ? QString()
                                  : QObject::tr("A script cannot hold this run's %1, so it may play differently.")
                                        .arg(lacks.join(QObject::tr(" and "))));
}

void saveNodeFile(const Parts& parts) {
    const std::string text = writeNodeFile(parts.run->game()->client().registry()->nodeTypes());
    const std::vector<std::string>& known = parts.workspace->listing().nodeFiles;
    const std::string path =
        chooseNewFile(parts.tabs, QObject::tr("Save the Game's Node File"),
                      known.empty() ? parts.files->currentFolder() + "/game.nodes.json" : known.front(),
                      QObject::tr("Node files"), ".nodes.json");
    if (!path.empty()) {
        tellOfWriting(parts, path, replaceFile(path, text));
    }
}

} // namespace

void fillRunMenu(QMenu& menu, const Parts& parts) {
    Commands& commands = *parts.commands;
    LiveRun* run = parts.run;
    const auto addWhile = [&](const Commands::Label& label, const std::function<bool()>& applies,
                              const std::function<void()>& act) {
        QAction* action = commands.add(menu, label, act);
        action->setEnabled(false);
        QObject::connect(run, &LiveRun::advanced, action,
                         [run, action, applies] { action->setEnabled(run->target() != nullptr && applies()); });
    };
    const auto always = [] { return true; };
    addWhile({"secondBack", QObject::tr("Back One Second"), {Qt::ALT | Qt::Key_Comma}}, always,
             [run] { run->seek(run->tick() - run->target()->ticksPerSecond()); });
    addWhile({"secondOn", QObject::tr("On One Second"), {Qt::ALT | Qt::Key_Period}}, always,
             [run] { run->seek(run->tick() + run->target()->ticksPerSecond()); });
    addWhile({"toStart", QObject::tr("To the Start"), {Qt::CTRL | Qt::Key_Home}}, always, [run] { run->seek(0); });
    addWhile({"toEnd", QObject::tr("To the Latest Tick"), {Qt::CTRL | Qt::Key_End}}, always,
             [run] { run->seek(run->target()->lastTick()); });
    addWhile(
        {"clearInputs", QObject::tr("Clear Later Inputs")},
        [run] { return run->session() != nullptr && run->session()->hasLaterInputs(); },
        [run] { run->dropLaterInputs(); });
    menu.addSeparator();
    commands.add(menu, {"runTree", QObject::tr("Run This Tree in the World"), {Qt::CTRL | Qt::Key_F5}}, {},
                 [parts](TreeDocument& tree) { parts.runs->run(tree.path()); });
    commands.add(menu, {"sandbox", QObject::tr("Run This Tree in the Sandbox"), {Qt::CTRL | Qt::SHIFT | Qt::Key_F5}},
                 {}, [parts](TreeDocument& tree) { parts.runs->runInSandbox(tree.path()); });
    menu.addSeparator();
    QAction* attach = commands.add(menu, {"attach", QObject::tr("Attach to Game…"), {Qt::ALT | Qt::Key_F5}}, [parts] {
        if (std::optional<remote::GameAddress> address = askForGame(parts.tabs, *parts.preferences)) {
            parts.runs->attachToGame(std::move(*address));
        }
    });
    QObject::connect(&parts.tabs->notices(), &TreeNotices::attachRequested, attach, &QAction::trigger);
    QAction* detach = commands.add(menu, {"detach", QObject::tr("Detach from Game")}, [run] { run->unload(); });
    detach->setEnabled(false);
    QObject::connect(run, &LiveRun::restarted, detach, [run, detach] { detach->setEnabled(run->game() != nullptr); });
    addWhile(
        {"saveNodeFile", QObject::tr("Save the Game's Node File…")}, [run] { return run->game() != nullptr; },
        [parts] { saveNodeFile(parts); });
    menu.addSeparator();
    addWhile(
        {"saveRecording", QObject::tr("Save Recording…")}, [run] { return run->session() != nullptr; },
        [parts] { saveRecording(parts); });
    addWhile(
        {"saveScript", QObject::tr("Save Sandbox Run as Script…")}, [run] { return run->isSandbox(); },
        [parts] { saveScript(parts); });
}

} // namespace copse::editor
