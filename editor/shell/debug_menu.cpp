#include "document/text.h"
#include "panels/blackboard_panel.h"
#include "panels/breakpoints_panel.h"
#include "shell/breakpoint_dialog.h"
#include "shell/file_commands.h"
#include "shell/menus.h"
#include "shell/preferences.h"
#include "shell/tree_notices.h"
#include "style/icons.h"

#include <copse/sim/sandbox.h>
#include <copse/tools/program_parts.h>

#include <QApplication>
#include <QMenu>

#include <utility>

namespace copse::editor {
namespace {

using On = Breakpoint::On;

bool hasNodeOrKey(const TreeDocument& tree) {
    return hasCurrentNode(tree) || !tree.selection().key.empty();
}

/// On the selected node's start, or the selected key's change.
Breakpoint breakpointFor(const TreeDocument& tree, const Debugger& debugger) {
    const std::string& name = tree.selection().key;
    if (name.empty()) {
        return {On::Start, tree.path(), tree.current()};
    }
    // A subtree's private key goes by its path, in the first use of the file.
    if (const debug::Target::State* state = debugger.state()) {
        const std::span<const NodeInfo> nodes = state->program.nodes();
        const auto first =
            std::ranges::find_if(nodes, [&tree](const NodeInfo& node) { return *node.file == tree.path(); });
        for (const KeyBinding& binding : first != nodes.end()
                                             ? keysSeenBy(state->program, static_cast<NodeIndex>(first - nodes.begin()))
                                             : std::vector<KeyBinding>()) {
            if (binding.name == name) {
                return {On::Change, tree.path(), state->program.keyPath(binding.key)};
            }
        }
    }
    return {On::Change, tree.path(), name};
}

/// Keeps the node that the watched agent is busy with in view, in whichever file it is.
class Follower final : public QObject {
public:
    Follower(const Parts& parts, QAction* toggle) : QObject(parts.tabs), parts_(parts), toggle_(toggle) {
        // Queued, so that no tab changes under an edit that is still going on.
        connect(parts.run, &Debugger::advanced, this, &Follower::follow, Qt::QueuedConnection);
        connect(toggle, &QAction::toggled, this, [this] {
            shown_ = {};
            follow();
        });
    }

private:
    void follow() {
        const Debugger& debugger = *parts_.run;
        const QWidget* focus = QApplication::focusWidget();
        const bool userIsBusy = QApplication::mouseButtons() != Qt::NoButton && parts_.tabs->underMouse();
        if (!toggle_->isChecked() || userIsBusy || debugger.nodeStep() ||
            QApplication::activePopupWidget() != nullptr || QApplication::activeModalWidget() != nullptr ||
            (focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled))) {
            return;
        }
        const std::optional<NodeIndex> node = debugger.busyNode();
        const std::optional<Program> program = node ? debugger.target()->trace().pattern.program : std::nullopt;
        if (!node || !program) {
            return;
        }
        const std::pair place(debugger.presentPathOf(*program->nodes()[*node].file),
                              program->nodes()[*node].source->id);
        if (std::exchange(shown_, place) == place) {
            return;
        }
        if (parts_.tabs->showIfItOpens(place.first)) {
            parts_.tabs->canvas()->reveal(place.second);
        }
    }

    Parts parts_;
    QAction* toggle_;
    std::pair<std::string, std::string> shown_;
};

void addBreakpointCommands(QMenu& menu, const Parts& parts) {
    Commands& commands = *parts.commands;
    BreakpointList* list = &parts.run->breakpoints();
    commands.add(menu, {"breakpoint", QObject::tr("Toggle Breakpoint"), {Qt::Key_F9}}, hasNodeOrKey,
                 [parts, list](TreeDocument& tree) {
                     const Breakpoint wanted = breakpointFor(tree, *parts.run);
                     wanted.on == On::Change ? list->toggle(wanted) : list->toggleNode(wanted.file, wanted.subject);
                 });
    QMenu* breakOn = commands.addSubmenu(menu, {"breakOn", QObject::tr("Break When It")}, hasCurrentNode);
    for (const auto& [on, name, text] : {std::tuple(On::Start, "breakOnStart", QObject::tr("Starts")),
                                         std::tuple(On::Success, "breakOnSuccess", QObject::tr("Succeeds")),
                                         std::tuple(On::Failure, "breakOnFailure", QObject::tr("Fails")),
                                         std::tuple(On::Halt, "breakOnHalt", QObject::tr("Is Halted"))}) {
        QAction* action = commands.add(*breakOn, {name, text}, hasCurrentNode, [list, when = on](TreeDocument& tree) {
            list->toggle({when, tree.path(), tree.current()});
        });
        action->setCheckable(true);
        QObject::connect(breakOn, &QMenu::aboutToShow, action, [parts, list, action, when = on] {
            const TreeDocument* tree = parts.tabs->document();
            action->setChecked(tree != nullptr && list->find(tree->path(), tree->current(), false, when));
        });
    }
    commands.add(menu, {"editBreakpoint", QObject::tr("Breakpoint with Condition…"), {Qt::CTRL | Qt::Key_F9}},
                 hasNodeOrKey, [parts, list](TreeDocument& tree) {
                     const Breakpoint wanted = breakpointFor(tree, *parts.run);
                     const std::optional<std::size_t> index =
                         list->find(wanted.file, wanted.subject, wanted.on == On::Change);
                     editBreakpoint(parts, index ? list->all()[*index] : wanted, index);
                 });
    commands.add(menu, {"clearBreakpoints", QObject::tr("Remove All Breakpoints")}, [list] { list->clear(); });

    list->restore(parts.preferences->value("breakpoints").toList());
    QObject::connect(list, &BreakpointList::changed, parts.preferences,
                     [parts, list] { parts.preferences->setValue("breakpoints", list->saved()); });
}

void addPokingCommands(QMenu& menu, const Parts& parts) {
    Commands& commands = *parts.commands;
    QMenu* force = commands.addSubmenu(menu, {"force", QObject::tr("Force")}, hasCurrentNode);
    const auto addForce = [&](const char* name, const QString& text, std::optional<Status> result) {
        commands.add(*force, {name, text}, hasCurrentNode, [parts, result](TreeDocument& tree) {
            if (const Refusal refusal = parts.run->refusalToChange()) {
                tree.refuse(*refusal);
            } else if (!parts.run->force(tree.path(), tree.current(), result)) {
                tree.refuse(QObject::tr("The watched agent is not running this node."));
            }
        });
    };
    addForce("forceSuccess", QObject::tr("Force Success"), Status::Success);
    addForce("forceFailure", QObject::tr("Force Failure"), Status::Failure);
    addForce("stopForcing", QObject::tr("Stop Forcing"), std::nullopt);
    commands.add(menu, {"poke", QObject::tr("Set Live Value"), {Qt::Key_F4}},
                 [parts] { static_cast<BlackboardPanel*>(parts.focusPanel("blackboard"))->editValue(); });
    commands.add(
        menu, {"nextResult", QObject::tr("Next Sandbox Result"), {Qt::Key_F3}}, hasCurrentNode,
        [parts](TreeDocument& tree) {
            const Scene& scene = parts.tabs->canvas()->scene();
            const Card& card = scene.cards()[scene.cardShowing(tree.current())];
            if (card.resultCount() == 0) {
                tree.refuse(QObject::tr("Only the game's own leaves are given results, and only in the sandbox."));
                return;
            }
            const std::ptrdiff_t now =
                std::ranges::find(kLeafResults, card.tags.given, [](Status each) { return markOf(each); }) -
                kLeafResults.begin();
            parts.run->setLeafResult(tree.path(), tree.current(), kLeafResults.at((now + 1) % card.resultCount()));
        });
}

void addRunSearches(QMenu& menu, const Parts& parts) {
    const auto add = [&](const Commands::Label& label, bool forwards) {
        parts.commands->add(menu, label, hasCurrentNode, [parts, forwards](TreeDocument& tree) {
            QApplication::setOverrideCursor(Qt::WaitCursor); // It may have to replay much of the run.
            const bool wasFound = parts.run->seekRunOf(tree.path(), tree.current(), forwards);
            QApplication::restoreOverrideCursor();
            if (!wasFound) {
                tree.refuse((forwards ? QObject::tr("%1 does not start again in the run so far.")
                                      : QObject::tr("%1 has not started before."))
                                .arg(titleOf(tree, {tree.current()})));
            }
        });
    };
    add({"previousRun", QObject::tr("Previous Time It Ran"), {Qt::SHIFT | Qt::Key_F6}}, false);
    add({"nextRun", QObject::tr("Next Time It Ran"), {Qt::Key_F6}}, true);
}

} // namespace

void editBreakpoint(const Parts& parts, Breakpoint breakpoint, std::optional<std::size_t> index) {
    const QString subject = subjectOf(breakpoint, *parts.workspace);
    if (askAboutBreakpoint(parts.tabs, breakpoint, subject, *parts.run)) {
        parts.run->breakpoints().put(index, std::move(breakpoint));
    }
}

void fillDebugMenu(QMenu& menu, const Parts& parts) {
    addBreakpointCommands(menu, parts);
    menu.addSeparator();
    addRunSearches(menu, parts);
    menu.addSeparator();
    addPokingCommands(menu, parts);
    menu.addSeparator();
    QAction* follow =
        parts.commands->add(menu, {"follow", QObject::tr("Follow the Running Node"), {Qt::CTRL | Qt::Key_F6}}, [] {});
    follow->setCheckable(true);
    new Follower(parts, follow);
    parts.commands
        ->add(menu, {"heat", QObject::tr("Heat Map of All Agents"), {Qt::CTRL | Qt::Key_H}},
              [parts] { parts.run->setShowsHeat(!parts.run->showsHeat()); })
        ->setCheckable(true);
    parts.commands->add(menu, {"clearProfile", QObject::tr("Clear Profile")}, [parts] { parts.run->clearTallies(); });

    QObject::connect(
        parts.run, &Debugger::pointed, parts.files,
        [parts](const std::string& file, const std::string& node) { parts.files->pointAt(file, {{node}}); });
    QObject::connect(parts.run, &Debugger::stopped, parts.files, [parts](const Breakpoint& breakpoint) {
        parts.tabs->notices().flashForTick(QObject::tr("Stopped for %1 on tick %2: %3 %4.")
                                               .arg(toQt(parts.run->watched()), QString::number(parts.run->tick()),
                                                    subjectOf(breakpoint, *parts.workspace), verbOf(breakpoint.on)));
    });
}

} // namespace copse::editor
