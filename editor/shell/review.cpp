// The Review menu, and its panels: tests, changes and conflicts. It also decides which of them paints on the tree.

#include "document/text.h"
#include "panels/changes_panel.h"
#include "panels/conflicts_panel.h"
#include "panels/tests_panel.h"
#include "shell/compare_dialog.h"
#include "shell/dialogs.h"
#include "shell/dock.h"
#include "shell/file_commands.h"
#include "shell/menus.h"
#include "shell/run_commands.h"
#include "shell/tree_window.h"

#include <QMenu>

namespace copse::editor {
namespace {

void compareWithFile(const Parts& parts, ChangesPanel& changes) {
    if (const std::string file = chooseFile(parts.tabs, parts.files->currentFolder()); !file.empty()) {
        changes.compareWith(VersionSource::OtherFile, file);
    }
}

void showEarlierTree(const Parts& parts, const ChangesPanel& changes) {
    const TreeDocument* present = parts.tabs->document();
    const std::optional<EarlierVersion>& earlier = changes.earlier();
    if (present == nullptr || !earlier) {
        return;
    }
    auto* window = new TreeWindow(parts.tabs, "earlierTree", *parts.run, parts.tabs->flow(),
                                  QObject::tr("An earlier version cannot be edited."));
    window->setWindowTitle(QObject::tr("%1 in %2").arg(fileNameOf(present->path()), earlier->name));
    const std::string path = present->path() + ".earlier"; // Under another name, so that it shows no statuses.
    window->present(path, *earlier->document, analyze(path, withVersion(parts.workspace->sources(), path, *earlier)))
        .setRemarks(changes.remarks(ChangesPanel::Side::Earlier));
    window->show();
}

void compareRuns(const Parts& parts, ChangesPanel& changes) {
    TreeDocument* document = parts.tabs->document();
    const sim::Setup* setup = parts.run->setup();
    if (document == nullptr) {
        return;
    }
    if (setup == nullptr || parts.run->isSandbox() || !parts.run->trees().contains(document->path())) {
        document->refuse(
            QObject::tr("Open a scenario that runs this tree first: the world's metrics are what is compared."));
        return;
    }
    if (!changes.earlier()) {
        changes.compareWith(document->isModified() ? VersionSource::Saved : VersionSource::GitHead);
    }
    if (!changes.earlier()) {
        changes.compareWith(VersionSource::Opened);
    }
    const std::optional<EarlierVersion>& earlier = changes.earlier();
    if (!earlier) {
        parts.focusPanel("changes");
        document->refuse(QObject::tr("Choose the earlier version in the Changes panel first."));
        return;
    }
    const Sources sources = parts.workspace->sources();
    const Result<sim::Programs> before = sim::compileTrees(*setup, withVersion(sources, document->path(), *earlier));
    const Result<sim::Programs> after = sim::compileTrees(*setup, sources);
    if (before && after) {
        showComparison(parts.tabs, {fileNameOf(document->path()), earlier->name, *setup, *before, *after});
    } else {
        showProblems(parts.tabs,
                     after ? QObject::tr("The version in %1 cannot run.").arg(earlier->name)
                           : QObject::tr("The tree cannot run until its errors are fixed."),
                     after ? before.problems : after.problems);
    }
}

void addCommands(QMenu& menu, const Parts& parts, TestsPanel* tests, ChangesPanel* changes) {
    Commands& commands = *parts.commands;
    commands.add(menu, {"runTests", QObject::tr("Run Tests"), {Qt::CTRL | Qt::SHIFT | Qt::Key_T}}, [parts, tests] {
        parts.focusPanel("tests");
        tests->runTests();
    });
    menu.addSeparator();
    const auto addComparison = [&](const Commands::Label& label, VersionSource source) {
        commands.add(menu, label, {}, [parts, changes, source](TreeDocument&) {
            parts.focusPanel("changes");
            source == VersionSource::OtherFile ? compareWithFile(parts, *changes) : changes->compareWith(source);
        });
    };
    addComparison({"compareWithSaved", QObject::tr("Compare with Saved File")}, VersionSource::Saved);
    addComparison({"compareWithOpened", QObject::tr("Compare with File as Opened")}, VersionSource::Opened);
    addComparison({"compareWithHead", QObject::tr("Compare with Git HEAD"), {Qt::CTRL | Qt::SHIFT | Qt::Key_H}},
                  VersionSource::GitHead);
    addComparison({"compareWithFile", QObject::tr("Compare with Another File…")}, VersionSource::OtherFile);
    commands.add(menu, {"stopComparing", QObject::tr("Stop Comparing")}, {},
                 [changes](TreeDocument&) { changes->compareWith(std::nullopt); });
    menu.addSeparator();
    commands.add(menu, {"compareRuns", QObject::tr("Compare Runs…")}, {},
                 [parts, changes](TreeDocument&) { compareRuns(parts, *changes); });
}

} // namespace

QList<DocumentPanel*> addReview(QWidget& window, QMenu& menu, const Parts& parts, const sim::WorldTypes& worlds) {
    auto* tests = new TestsPanel(*parts.workspace, *parts.run, worlds);
    auto* changes = new ChangesPanel;
    auto* conflicts = new ConflictsPanel;
    auto* testsDock = new Dock("tests", QObject::tr("Tests"), tests, &window);
    new Dock("changes", QObject::tr("Changes"), changes, &window);
    auto* conflictsDock = new Dock("conflicts", QObject::tr("Conflicts"), conflicts, &window);
    addCommands(menu, parts, tests, changes);

    const auto paint = [=] {
        if (TreeCanvas* canvas = parts.tabs->canvas()) {
            Remarks remarks = conflicts->remarks();
            remarks.merge(tests->showsCoverage() ? tests->coverageOf(canvas->document().path())
                                                 : changes->remarks(ChangesPanel::Side::Present));
            canvas->setRemarks(std::move(remarks));
        }
    };
    const auto goToNode = [parts](const std::string& id) {
        parts.files->pointAt(parts.tabs->document()->path(), {{id}});
    };
    QObject::connect(tests, &TestsPanel::coverageChanged, parts.tabs, paint);
    QObject::connect(tests, &TestsPanel::failureChosen, parts.runs, &RunCommands::showRun);
    QObject::connect(tests, &TestsPanel::finished, testsDock, [testsDock](int failures) {
        testsDock->setTitle(failures == 0 ? QObject::tr("Tests") : QObject::tr("Tests (%1)").arg(failures));
    });
    QObject::connect(changes, &ChangesPanel::changesChanged, parts.tabs, paint);
    QObject::connect(changes, &ChangesPanel::started, tests, &TestsPanel::hideCoverage);
    QObject::connect(changes, &ChangesPanel::nodeChosen, parts.tabs, goToNode);
    QObject::connect(changes, &ChangesPanel::fileWanted, parts.tabs, [=] { compareWithFile(parts, *changes); });
    QObject::connect(changes, &ChangesPanel::earlierTreeWanted, parts.tabs, [=] { showEarlierTree(parts, *changes); });
    QObject::connect(changes, &ChangesPanel::measurementWanted, parts.tabs, [=] { compareRuns(parts, *changes); });
    QObject::connect(conflicts, &ConflictsPanel::nodeChosen, parts.tabs, goToNode);
    QObject::connect(conflicts, &ConflictsPanel::countChanged, conflictsDock, [conflictsDock](int count) {
        conflictsDock->setTitle(count == 0 ? QObject::tr("Conflicts") : QObject::tr("Conflicts (%1)").arg(count));
        count == 0 ? conflictsDock->hide() : conflictsDock->bringUp();
    });
    // Changes comes last, since its refresh is what has the tree painted.
    return {conflicts, changes};
}

} // namespace copse::editor
