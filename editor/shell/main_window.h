#pragma once

#include "debug/live_run.h"
#include "shell/menus.h"

#include <QMainWindow>

class QSettings;

namespace copse::editor {

class Dock;
class DocumentPanel;
class Inspector;
class RunBar;
class WorldTools;
class WorldView;

/// The one window: it puts the canvas, the panels and the commands together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// All four must outlive it. With no `settings`, nothing is remembered.
    MainWindow(Workspace& workspace, LiveRun& run, const sim::WorldTypes& worlds, QSettings* settings = nullptr);

    [[nodiscard]] TreeTabs& tabs() const { return *parts_.tabs; }
    [[nodiscard]] RunCommands& runs() const { return *parts_.runs; }
    [[nodiscard]] FileCommands& files() const { return *parts_.files; }

protected:
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void addDocks();
    void resetLayout();
    void showConflictsIfAny();
    void togglePanels();
    void fillViewMenu(QMenu* menu);
    void addHelpMenu();
    void onFrontChanged();
    void refreshTitle();
    QWidget* focusPanel(const char* name);
    [[nodiscard]] Dock* dock(const char* name) const;

    Parts parts_{};
    LiveRun* run_;
    RunBar* runBar_;
    WorldView* world_;
    WorldTools* worldTools_;
    Inspector* inspector_;
    QByteArray hiddenLayout_; ///< What to remember for next time, while the panels are hidden.
    QList<Dock*> hiddenDocks_;
    QList<Dock*> hiddenFronts_; ///< Those of them whose tabs were in front.
    bool wasShown_ = false;
    QList<DocumentPanel*> panels_;
};

} // namespace copse::editor
