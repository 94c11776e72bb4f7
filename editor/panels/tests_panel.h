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

    [[nodiscard]] bool showsCoverage() const;
    void hideCoverage();
    /// What the last run left uncovered in a tree.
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
    void forget();
    void present();
    // Each gives how many it listed.
    int listFailures(const Suite& suite);
    int listPasses(const Suite& suite);
    QListWidgetItem* addFailure(const QString& title, const QString& scenario, const QString& message);
    void choose(const QListWidgetItem* item);

    const Workspace* workspace_;
    const LiveRun* run_;
    const sim::WorldTypes* worlds_;
    QPushButton* start_;
    QLabel* summary_;
    QCheckBox* paintsCoverage_;
    HintedList* list_;
    std::shared_ptr<Outcome> outcome_ = std::make_shared<Outcome>();
    /// By either of its rows: what failed, and the row that explains it.
    std::map<const QListWidgetItem*, std::pair<const sim::TestFailure*, QListWidgetItem*>> failures_;
    std::string testedFolder_;
    Paths tested_;
    QString verdict_;
    bool isStale_ = false;
    Job job_;
};

} // namespace copse::editor
