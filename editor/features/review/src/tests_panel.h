#pragma once

#include "run/live_run.h"
#include "widgets/remark.h"

#include <copse/external/external_game.h>
#include <copse/sim/testing.h>

#include <QFutureWatcher>
#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QListWidgetItem;
class QPushButton;

namespace copse::editor {

class HintedList;
class Preferences;

/// Checks what the open folder's scenarios expect, with the trees as they are now, saved or not.
class TestsPanel : public QWidget {
    Q_OBJECT

public:
    TestsPanel(Workspace& workspace, const LiveRun& run, const sim::WorldTypes& worlds, Preferences& preferences,
               QWidget* parent = nullptr);

    void runTests();
    ~TestsPanel() override { watcher_.cancel(); }

    [[nodiscard]] bool isRunning() const { return pending_ != nullptr; }

    /// With the command that the user has typed here, if any.
    [[nodiscard]] external::ExternalGame game() const;
    [[nodiscard]] bool showsCoverage() const;
    void hideCoverage();
    /// What the last run left uncovered in a tree.
    [[nodiscard]] Remarks coverageOf(const std::string& tree) const;

signals:
    void coverageChanged();
    void finished(int failures);
    void failureChosen(const copse::sim::Recording& recording);
    /// The same for a scenario of the user's game.
    void flightChosen(const std::string& scenario, const std::string& recording);
    /// Comes after either, if the failure is about a node.
    void nodeChosen(const std::string& file, const std::string& node);

private:
    struct Suite {
        std::string path;
        std::string name{};
        Problems problems{};
        std::vector<sim::TestResult> results{};
    };

    struct ListedFailure {
        const Suite* suite;
        const sim::TestFailure* failure;
        QListWidgetItem* details;
    };

    struct Outcome {
        std::vector<Suite> suites;
        sim::Coverage coverage{};
        Paths tested{};
        std::size_t leftOut = 0; ///< Scenarios that need the user's game, when it has no command.
    };

    [[nodiscard]] std::vector<Suite> listSuites() const;
    /// For another thread.
    static void runSuite(Suite& suite, const external::ExternalGame& game, const sim::WorldTypes& worlds,
                         const Sources& sources, sim::Coverage& coverage, const sim::Workers& workers);
    [[nodiscard]] QString verdictText() const;
    void stop();
    void forget();
    void present();
    // Each gives how many it listed.
    int listFailures(const Suite& suite);
    int listPasses(const Suite& suite);
    QListWidgetItem* addFailure(const QString& title, const QString& scenario, const QString& message);
    void choose(const QListWidgetItem* item);

    Workspace* workspace_;
    const LiveRun* run_;
    const sim::WorldTypes* worlds_;
    Preferences* preferences_;
    QPushButton* start_;
    QLineEdit* command_;
    QLabel* summary_;
    QCheckBox* paintsCoverage_;
    HintedList* list_;
    std::shared_ptr<Outcome> outcome_ = std::make_shared<Outcome>();
    /// By either of its rows.
    std::map<const QListWidgetItem*, ListedFailure> failures_;
    std::string testedFolder_;
    Paths edited_; ///< Since the last run began.
    QString verdict_;

    std::shared_ptr<Outcome> pending_; ///< The other threads have it to themselves until they are done.
    QFutureWatcher<void> watcher_;
};

} // namespace copse::editor
