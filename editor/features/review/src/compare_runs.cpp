#include "compare_runs.h"

#include "changes_panel.h"
#include "compare_dialog.h"
#include "document/text.h"
#include "tests_panel.h"
#include "widgets/dialogs.h"
#include "widgets/preferences.h"

#include <copse/files.h>
#include <copse/runtime/program_parts.h>

#include <QDir>
#include <QInputDialog>

namespace copse::editor {
namespace {

/// One of the open folder's scenarios for the user's own game. It asks which, if there are several.
std::optional<sim::Scenario> chooseGamesScenario(const Workbench& bench) {
    std::vector<sim::Scenario> scenarios;
    QStringList names;
    for (const std::string& path : bench.workspace->listing().scenarios) {
        Problems shownByTests;
        ProblemSink sink(shownByTests, path);
        std::optional<sim::Scenario> scenario = sim::readScenario(readFile(path).value.value_or(""), sink);
        if (scenario && sim::findWorld(scenario->world.text(), *bench.worlds) == nullptr) {
            scenarios.push_back(std::move(*scenario));
            names << QDir(toQt(bench.workspace->folder())).relativeFilePath(toQt(path));
        }
    }
    bool isChosen = names.size() == 1;
    const QString name = names.size() > 1 ? QInputDialog::getItem(bench.tabs, QObject::tr("Compare Runs"),
                                                                  QObject::tr("The scenario that your game is to run:"),
                                                                  names, 0, false, &isChosen)
                                          : names.value(0);
    return isChosen ? std::optional(scenarios.at(names.indexOf(name))) : std::nullopt;
}

QString titleOf(const sim::Scenario& scenario) {
    return scenario.name.empty() ? stemOf(scenario.path) : toQt(scenario.name);
}

template <class Value>
Value valueOrThrow(Result<Value> result) {
    if (!result) {
        throw std::runtime_error(firstErrorMessage(result.problems));
    }
    return std::move(*result);
}

std::vector<sim::MetricComparison> measureVersions(const sim::Setup& setup, const Sources& present,
                                                   const std::string& tree, const EarlierVersion& earlier,
                                                   const sim::Batch& batch) {
    const sim::Programs after = valueOrThrow(sim::compileTrees(setup, present));
    if (std::ranges::none_of(after, [&tree](const auto& role) { return findFile(role.second, tree) != nullptr; })) {
        throw std::runtime_error("that scenario does not run this tree");
    }
    const sim::Programs before = valueOrThrow(sim::compileTrees(setup, withVersion(present, tree, earlier)));
    return sim::compareRuns(setup, before, after, batch);
}

/// Starting the game may take long, so even the scenario is loaded in the background.
void compareInGame(const Workbench& bench, const external::ExternalGame& game, const sim::Scenario& scenario,
                   const std::string& tree, const EarlierVersion& earlier) {
    const auto measure = [=, worlds = bench.worlds](const Sources& present, const sim::Batch& batch) {
        const sim::Setup setup = valueOrThrow(game.loadScenario(scenario.path, *worlds, present));
        return measureVersions(setup, present, tree, earlier, batch);
    };
    showComparison(bench.tabs, *bench.workspace,
                   {fileNameOf(tree), earlier.name, titleOf(scenario),
                    scenario.ticks.value_or(sim::WorldType().defaultTicks), measure});
}

} // namespace

void compareRuns(const Workbench& bench, ChangesPanel& changes, const TestsPanel& tests) {
    TreeDocument* document = bench.tabs->document();
    const sim::Setup* setup = bench.run->scenario();
    if (document == nullptr) {
        return;
    }
    const bool isInWorld =
        setup != nullptr && bench.run->trees().contains(document->path()) && bench.run->standIns() == nullptr;
    const bool hasGame = !bench.preferences->gameCommandFor(bench.workspace->folder()).isEmpty();
    const std::optional<sim::Scenario> ofGame = !isInWorld && hasGame ? chooseGamesScenario(bench) : std::nullopt;
    if (!isInWorld && !ofGame) {
        document->refuse(hasGame ? QObject::tr("No scenario of your game was chosen: its metrics are what is compared.")
                                 : QObject::tr("Open a scenario that runs this tree first, or give your game's command "
                                               "in the Tests panel: the world's metrics are what is compared."));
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
        bench.focusPanel(dock::kChanges);
        document->refuse(QObject::tr("Choose the earlier version in the Changes panel first."));
        return;
    }
    if (ofGame) {
        compareInGame(bench, tests.game(), *ofGame, document->path(), *earlier);
        return;
    }
    const Sources sources = bench.workspace->sources();
    const Result<sim::Programs> before = sim::compileTrees(*setup, withVersion(sources, document->path(), *earlier));
    const Result<sim::Programs> after = sim::compileTrees(*setup, sources);
    if (before && after) {
        const auto measure = [copy = *setup, tree = document->path(), version = *earlier](const Sources& present,
                                                                                          const sim::Batch& batch) {
            return measureVersions(copy, present, tree, version, batch);
        };
        showComparison(
            bench.tabs, *bench.workspace,
            {fileNameOf(document->path()), earlier->name, titleOf(*setup->scenario), setup->ticks(), measure});
    } else {
        showProblems(bench.tabs,
                     after ? QObject::tr("The version in %1 cannot run.").arg(earlier->name)
                           : QObject::tr("The tree cannot run until its errors are fixed."),
                     after ? before.problems : after.problems);
    }
}

} // namespace copse::editor
