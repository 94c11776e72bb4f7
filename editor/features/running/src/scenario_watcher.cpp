#include "running/scenario_watcher.h"

#include "document/text.h"
#include "workbench/run_commands.h"

#include <copse/load/file_kinds.h>

#include <utility>

namespace copse::editor {
namespace {

/// Without the names of its trees, which a rename rewrites, and without its tests, which do not touch the run.
Json worldOf(const sim::Setup& setup) {
    Json world = setup.scenario->whole;
    world.erase("trees");
    world.erase("expect");
    return world;
}

} // namespace

ScenarioWatcher::ScenarioWatcher(Workspace& workspace, LiveRun& run, RunCommands& runs, const sim::WorldTypes& worlds)
    : QObject(&runs), workspace_(&workspace), run_(&run), runs_(&runs), worlds_(&worlds) {
    connect(run_, &LiveRun::restarted, this, &ScenarioWatcher::followRun);
    connect(workspace_, &Workspace::treeMoved, this, &ScenarioWatcher::followRun);
    connect(workspace_, &Workspace::sourceChanged, this, [this](const std::string& path) {
        if (path == file_) { // Later, since it may close trees that the workspace is going through.
            QTimer::singleShot(0, this, &ScenarioWatcher::takeChange);
        }
    });
}

std::string ScenarioWatcher::runningFile() const {
    const sim::Setup* setup = run_->scenario();
    if (setup == nullptr) {
        return {};
    }
    const std::string& path = setup->scenario->path;
    const Result<std::string> bytes = workspace_->read(path);
    return bytes && kindOf(path, *bytes) == FileKind::Scenario ? path : std::string();
}

std::optional<sim::Setup> ScenarioWatcher::read() {
    Result<sim::Setup> setup;
    if (!file_.empty()) {
        setup = sim::loadScenario(file_, *worlds_, workspace_->sources());
    }
    emit problemsChanged(setup.problems);
    return std::move(setup.value);
}

void ScenarioWatcher::followRun() {
    if (const std::string file = runningFile(); file_ != file) {
        file_ = file;
        const std::optional<sim::Setup> setup = read();
        namedTrees_ =
            setup ? RoleTrees::TreePaths(setup->treePaths.begin(), setup->treePaths.end()) : RoleTrees::TreePaths();
    }
}

void ScenarioWatcher::takeChange() {
    std::optional<sim::Setup> setup = read();
    const sim::Setup* running = run_->scenario();
    if (file_.empty() || running == nullptr || run_->isUneditedRecording()) {
        return;
    }
    if (!setup) {
        emit told(tr("Another program changed %1, and it cannot be loaded now: see Problems. The world goes on as it "
                     "was.")
                      .arg(fileNameOf(file_)));
        return;
    }
    for (auto& [role, path] : setup->treePaths) {
        // Unless the file names another, a role keeps the tree that the user has given it.
        const bool isSameName = namedTrees_[role] == path;
        namedTrees_[role] = path;
        if (isSameName && running->treePaths.contains(role)) {
            path = running->treePaths.at(role);
        }
    }
    if (worldOf(*setup) != worldOf(*running) || setup->treePaths != running->treePaths) {
        runs_->switchWorld([&] { run_->load(std::move(*setup)); });
        emit told(tr("%1 was changed by another program, so the world has started again.").arg(fileNameOf(file_)));
    }
}

} // namespace copse::editor
