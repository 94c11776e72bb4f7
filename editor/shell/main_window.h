#pragma once

#include "debug/live_run.h"

#include <QMainWindow>

class QSettings;

namespace copse::editor {

class Dock;
class DocumentPanel;
class FileCommands;
class Inspector;
class Palette;
class RunBar;
class TreeTabs;
class WorldTools;
class WorldView;

/// The one window: it puts the canvas, the panels and the commands together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// All four must outlive it. With no `settings`, nothing is remembered.
    MainWindow(Workspace& workspace, LiveRun& run, const sim::WorldTypes& worlds, QSettings* settings = nullptr);

    [[nodiscard]] TreeTabs& tabs() const { return *tabs_; }
    [[nodiscard]] FileCommands& files() const { return *files_; }

protected:
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void addDocks();
    void resetLayout();
    void addFileMenu(const sim::WorldTypes& worlds);
    void addEditMenu();
    void addViewMenu();
    void addRunAndHelpMenus();
    void onFrontChanged();
    void refreshTitle();
    [[nodiscard]] bool remembered(const char* key, bool usual) const;
    void remember(const char* key, const QVariant& value);
    [[nodiscard]] Dock* dock(const char* name) const;

    QSettings* settings_;
    Workspace* workspace_;
    LiveRun* run_;
    TreeTabs* tabs_;
    FileCommands* files_;
    RunBar* runBar_;
    WorldView* world_;
    WorldTools* worldTools_ = nullptr;
    Palette* palette_;
    Inspector* inspector_;
    bool wasShown_ = false;
    QList<DocumentPanel*> panels_;
    QList<QAction*> treeActions_; ///< Those that need an open tree.
};

} // namespace copse::editor
