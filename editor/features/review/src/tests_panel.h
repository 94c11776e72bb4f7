#pragma once

#include "run/live_run.h"
#include "widgets/remark.h"

#include <copse/sim/testing.h>

#include <QFutureWatcher>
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
    ~TestsPanel() override { watcher_.cancel(); }

    [[nodiscard]] bool isRunning() const { return pending_ != nullptr; }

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
    std::shared_ptr<Outcome> pending_; ///< The other threads have it to themselves until they are done.
    QFutureWatcher<void> watcher_;
};

} // namespace copse::editor
