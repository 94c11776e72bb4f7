#pragma once

#include "workbench/own_copies.h"
#include "workbench/tree_tabs.h"

namespace copse::editor {

class Preferences;
class RunCommands;

/// Opening, saving and closing, with the questions that keep work from being lost.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Workspace& workspace, LiveRun& run, TreeTabs& tabs, RunCommands& runs, Preferences& preferences,
                 const sim::WorldTypes& worlds);

    /// Opens a tree, a scenario, a recording, an export or a folder, with no dialog, and makes sure that the open
    /// folder holds it. Returns what kept it from opening.
    [[nodiscard]] Problems tryOpen(const QString& path);
    /// The same, with a dialog for what went wrong. It does nothing for an empty path.
    void open(const std::string& path);
    /// Brings a tree to the front, and leaves the open folder as it is.
    void show(const std::string& path);
    void goTo(const std::string& file, const Selection& where);
    /// The same, but the keyboard stays where it is.
    void pointAt(const std::string& file, const Selection& where);
    void createTree();
    void createVariant(const std::string& base);
    void rename(const std::string& path);
    [[nodiscard]] std::string currentFolder() const;

    [[nodiscard]] OwnCopies& ownCopies() { return ownCopies_; }

    // Each returns false if it failed or the user called it off.
    /// Also saves the trees that one of its edits, such as a key's new name, reached into: all, or none.
    bool save(TreeDocument& document);
    bool saveAs(TreeDocument& document);
    bool save(ScenarioDocument& scenario);
    bool saveAll();
    bool close(TreeDocument& document);
    /// Asks about each tree and scenario with unsaved edits.
    bool prepareToQuit();

signals:
    /// The user wants to see what is in the scenario that runs.
    void scenarioRequested();

private:
    /// A copy, since trees can open and close while a dialog waits.
    [[nodiscard]] QList<QPointer<TreeDocument>> openTrees() const;
    void openFolder(const std::string& folder);
    Problems openFile(const std::string& file);
    Problems openScenario(const std::string& path);
    Problems openRecording(const std::string& path, const std::string& bytes);
    Problems openExport(const std::string& path);
    Problems openTree(const std::string& path);
    bool mayOverwrite(std::vector<TreeDocument*> trees);
    bool mayDropComments(std::vector<TreeDocument*> trees);
    bool write(TreeDocument& document, const std::string& path);
    bool mayDiscard(TreeDocument& document, const QString& question);
    /// Gives false as soon as `visit` does.
    bool forEachUnsavedScenario(const std::function<bool(ScenarioDocument&)>& visit);

    Workspace* workspace_;
    LiveRun* run_;
    TreeTabs* tabs_;
    RunCommands* runs_;
    Preferences* preferences_;
    const sim::WorldTypes* worlds_;
    OwnCopies ownCopies_;
};

} // namespace copse::editor
