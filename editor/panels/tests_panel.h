#pragma once

#include "debug/job.h"
#include "debug/live_run.h"
#include "style/remark.h"

#include <copse/sim/testing.h>

#include <QWidget>

class QCheckBox;
class QLabel;
class QListWidgetItem;
class QPushButton;

namespace copse::editor {

class HintedList;

/// Checks what the open folder's scenarios expect, with the trees as they are now, saved or not.
class TestsPanel : public QWidget {
    Q_OBJECT

public:
    TestsPanel(const Workspace& workspace, const LiveRun& run, const sim::WorldTypes& worlds,
               QWidget* parent = nullptr);

    void runTests();
    [[nodiscard]] bool isRunning() const { return job_.isRunning(); }

    /// What the last run left uncovered in a tree; nothing unless the user has asked to see it.
    [[nodiscard]] Remarks coverageOf(const std::string& tree) const;

signals:
    void coverageChanged();
    void finished(int failures);
    void failureChosen(const copse::sim::Recording& recording);

private:
    struct Suite {
        std::string path;
        std::optional<sim::Setup> setup{};
        std::optional<sim::Programs> programs{};
        Problems problems{};
        std::vector<sim::TestResult> results{};
    };

    /// The job has one to itself until it is done.
    struct Outcome {
        std::vector<Suite> suites;
        sim::Coverage coverage;
    };

    [[nodiscard]] std::vector<Suite> loadSuites(Reach& reached) const;
    void stop();
    void present();
    /// Gives how many rows it added.
    int list(const Suite& suite, bool failures);
    void choose(const QListWidgetItem* item);

    const Workspace* workspace_;
    const LiveRun* run_;
    const sim::WorldTypes* worlds_;
    QPushButton* start_;
    QLabel* summary_;
    QCheckBox* paintsCoverage_;
    HintedList* list_;
    std::shared_ptr<Outcome> outcome_ = std::make_shared<Outcome>();
    std::map<const QListWidgetItem*, const sim::Recording*> recordings_;
    Paths tested_;
    QString verdict_;
    bool isStale_ = false;
    Job job_;
};

} // namespace copse::editor
