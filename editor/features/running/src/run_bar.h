#pragma once

#include "run/live_run.h"

#include <QToolBar>

class QComboBox;
class QLabel;
class QMenu;

namespace copse::editor {

/// Play, pause, step, reset and speed; which scenario runs, and which agent is watched.
class RunBar : public QToolBar {
    Q_OBJECT

public:
    explicit RunBar(LiveRun& run, QWidget* parent = nullptr);

    /// Lists the same commands, with their shortcuts.
    void fillMenu(QMenu& menu);

signals:
    void scenarioChosen(const std::string& path);

private:
    QComboBox* addChooser(const QString& label, const char* name, int width);
    void changeSpeed(int steps);
    void refreshButtons();
    void refreshScenarios();
    void refreshAgents();
    void refreshClock();

    LiveRun* run_;
    QAction* reset_;
    QAction* back_;
    QAction* play_;
    QAction* step_;
    QAction* previousNode_;
    QAction* nextNode_;
    QComboBox* speed_;
    QComboBox* scenarios_;
    QComboBox* agents_;
    QLabel* clock_;
    QStringList agentIds_;
    std::string scenarioShown_;
};

} // namespace copse::editor
