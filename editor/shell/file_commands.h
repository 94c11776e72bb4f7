#pragma once

#include "shell/tree_tabs.h"

namespace copse::editor {

/// Opening, saving and closing, with the questions that keep work from being lost.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Workspace& workspace, LiveRun& run, TreeTabs& tabs, const sim::WorldTypes& worlds);

    /// Opens a tree or a scenario, with no dialog. Returns what kept it from opening.
    [[nodiscard]] Problems tryOpen(const QString& path);
    /// The same, with a dialog for what went wrong.
    void open(const std::string& path);
    void chooseAndOpen();
    /// Brings a node to the front and selects it.
    void goTo(const std::string& file, const std::string& node);
    /// If the tree in front is one that only other agents run, brings the watched agent's to the front instead.
    void showWatchedTree();
    void createTree();

    // Each returns false if it failed or the user called it off.
    bool save(TreeDocument& document);
    bool saveAs(TreeDocument& document);
    bool saveAll();
    bool close(TreeDocument& document);
    /// Asks about each tree with unsaved edits.
    bool prepareToQuit();

private:
    Problems openScenario(const std::string& path);
    void showTreeIfItOpens(const std::string& path);
    Problems openTree(const std::string& path);
    bool write(TreeDocument& document, const std::string& path);
    bool mayDiscard(TreeDocument& document);
    void showProblems(const QString& headline, const Problems& problems);
    [[nodiscard]] QString currentFolder() const;

    Workspace* workspace_;
    LiveRun* run_;
    TreeTabs* tabs_;
    const sim::WorldTypes* worlds_;
};

} // namespace copse::editor
