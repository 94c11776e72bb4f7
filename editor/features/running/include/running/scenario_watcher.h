#pragma once

#include "run/live_run.h"

namespace copse::editor {

class RunCommands;

/// Keeps the world in step with its scenario's file, and knows what is wrong in that.
class ScenarioWatcher : public QObject {
    Q_OBJECT

public:
    ScenarioWatcher(Workspace& workspace, LiveRun& run, RunCommands& runs, const sim::WorldTypes& worlds);

signals:
    void problemsChanged(const copse::Problems& problems);
    /// Something for the user to read in passing.
    void told(const QString& message);

private:
    /// Empty unless a scenario's file is what runs.
    [[nodiscard]] std::string runningFile() const;
    /// Gives nothing if the file has errors.
    std::optional<sim::Setup> read();
    void followRun();
    void takeChange();

    Workspace* workspace_;
    LiveRun* run_;
    RunCommands* runs_;
    const sim::WorldTypes* worlds_;
    std::string file_;
    RoleTrees::TreePaths namedTrees_; ///< As the file last named them.
};

} // namespace copse::editor
