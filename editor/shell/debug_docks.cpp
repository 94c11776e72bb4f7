// The panels of the debugger, and where their clicks lead.

#include "panels/agents_panel.h"
#include "panels/breakpoints_panel.h"
#include "panels/profile_panel.h"
#include "panels/timeline_panel.h"
#include "panels/why_panel.h"
#include "shell/dock.h"
#include "shell/file_commands.h"
#include "shell/menus.h"

#include <QLineEdit>

namespace copse::editor {

QList<DocumentPanel*> addDebugDocks(QWidget& window, const Parts& parts) {
    const auto addPaced = [&window](const char* name, const QString& title, auto* panel, QWidget* around = nullptr) {
        auto* dock = new Dock(name, title, around != nullptr ? around : panel, &window);
        QObject::connect(dock, &QDockWidget::visibilityChanged, &panel->pace(), &PacedRefresh::setShowing);
        return dock;
    };
    const auto pointAtNode = [parts](const std::string& file, const std::string& node) {
        parts.files->pointAt(file, {{node}});
    };

    auto* timeline = new TimelinePanel(*parts.run);
    new Dock("timeline", QObject::tr("Timeline"), timeline, &window);
    QObject::connect(timeline, &TimelinePanel::nodeChosen, parts.files, pointAtNode);
    QObject::connect(timeline, &TimelinePanel::menuRequested, parts.files, [parts](QPoint at) {
        parts.commands->popUp(
            at, {"previousRun", "nextRun", "toStart", "toEnd", "", "clearInputs", "saveRecording", "saveScript"});
    });

    auto* why = new WhyPanel(*parts.run);
    Dock* whyDock = addPaced("why", QObject::tr("Why"), why);
    whyDock->addButton(parts.commands->named({"previousRun"}).constFirst(), "chevron-left");
    whyDock->addButton(parts.commands->named({"nextRun"}).constFirst(), "chevron-right");
    QObject::connect(why, &WhyPanel::keyChosen, parts.files, [parts](const std::string& file, const std::string& key) {
        parts.files->pointAt(file, {{}, key});
    });

    auto* agents = new AgentsPanel(*parts.run);
    auto* withFilter = new QWidget;
    QObject::connect(addSearchAbove(*agents, *withFilter, QObject::tr("Name or activity")), &QLineEdit::textChanged,
                     agents, &AgentsPanel::setFilter);
    Dock* agentsDock = addPaced("agents", QObject::tr("Agents"), agents, withFilter);
    QObject::connect(agents, &AgentsPanel::ditherersChanged, agentsDock, [agentsDock](int count) {
        agentsDock->setTitle(count == 0 ? QObject::tr("Agents") : QObject::tr("Agents ⚠ %1").arg(count));
    });

    auto* breakpoints = new BreakpointsPanel(*parts.workspace, *parts.run);
    addPaced("breakpoints", QObject::tr("Breakpoints"), breakpoints);
    QObject::connect(breakpoints, &BreakpointsPanel::chosen, parts.files, [parts](const Breakpoint& chosen) {
        parts.files->pointAt(chosen.file, chosen.on == Breakpoint::On::Change ? Selection{{}, keyNameOf(chosen)}
                                                                              : Selection{{chosen.subject}});
    });
    QObject::connect(breakpoints, &BreakpointsPanel::editRequested, parts.files, [parts](std::size_t index) {
        editBreakpoint(parts, parts.run->breakpoints().all().at(index), index);
    });

    addPaced("profile", QObject::tr("Profile"), new ProfilePanel(*parts.run));
    return {timeline, why};
}

} // namespace copse::editor
