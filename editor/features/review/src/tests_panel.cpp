#include "tests_panel.h"

#include "background_runs.h"
#include "document/text.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <copse/load/file_kinds.h>

#include <QCheckBox>
#include <QPushButton>
#include <QRegularExpression>

namespace copse::editor {
namespace {

Remark remarkOn(const sim::Coverage::Entry& entry) {
    using Gap = sim::Coverage::Gap;
    using Kind = TraceEvent::Kind;
    const Gap gap = entry.gap();
    const QString counts = QObject::tr("In the tests it started %1 times: %2 succeeded, %3 failed and %4 were halted.")
                               .arg(entry.tally.count(Kind::Start))
                               .arg(entry.tally.count(Kind::Success))
                               .arg(entry.tally.count(Kind::Failure))
                               .arg(entry.tally.count(Kind::Halt));
    switch (gap) {
    case Gap::None: return {Remark::Tone::Good, {}, counts};
    case Gap::NeverRan: return {Remark::Tone::Bad, toQt(describe(gap)), QObject::tr("No test ran it.")};
    case Gap::NeverEnded: return {Remark::Tone::Notable, QObject::tr("never finished"), counts};
    default:
        return {gap == Gap::NeverFailed ? Remark::Tone::Neutral : Remark::Tone::Notable, toQt(describe(gap)), counts};
    }
}

QString firstHint() {
    return QObject::tr("Run Tests checks the “expect” list of each scenario in the open folder.");
}

QString nameOf(const std::string& path, const std::optional<sim::Setup>& setup) {
    return setup && !setup->scenario->name.empty() ? toQt(setup->scenario->name) : stemOf(path);
}

} // namespace

TestsPanel::TestsPanel(const Workspace& workspace, const LiveRun& run, const sim::WorldTypes& worlds, QWidget* parent)
    : QWidget(parent),
      workspace_(&workspace),
      run_(&run),
      worlds_(&worlds),
      start_(new QPushButton(tr("Run Tests"))),
      summary_(wrappingLabel("muted")),
      paintsCoverage_(new QCheckBox(tr("Show coverage"))),
      list_(new HintedList(firstHint())) {
    summary_->setObjectName("testSummary");
    list_->setWordWrap(true);
    addBarAbove(*list_, *this, {start_, summary_, paintsCoverage_}, summary_);
    connect(start_, &QPushButton::clicked, this, [this] { isRunning() ? stop() : runTests(); });
    connect(paintsCoverage_, &QCheckBox::toggled, this, [this](bool on) {
        if (on && outcome_->suites.empty() && !isRunning()) {
            runTests();
        }
        emit coverageChanged();
    });
    list_->onChosen([this](const QListWidgetItem* item) { choose(item); });
    connect(&watcher_, &QFutureWatcherBase::progressValueChanged, this, [this](int done) {
        if (isRunning() && done > 0) {
            summary_->setText(tr("%1 of %2 scenarios done…").arg(done).arg(watcher_.progressMaximum()));
        }
    });
    connect(&watcher_, &QFutureWatcherBase::finished, this, [this] {
        if (isRunning() && watcher_.isCanceled()) { // By an exception.
            stop();
            summary_->setText(tr("The tests could not be run."));
        } else if (isRunning()) {
            outcome_ = std::exchange(pending_, nullptr);
            present();
        }
    });
    connect(&workspace, &Workspace::listingChanged, this, [this] {
        if (!testedFolder_.empty() && testedFolder_ != workspace_->folder()) {
            forget();
        }
    });
    connect(&workspace, &Workspace::sourceChanged, this, [this](const std::string& path) {
        isStale_ = isStale_ || tested_.contains(path);
        if (isStale_ && !isRunning() && !verdict_.isEmpty()) {
            summary_->setText(tr("%1, before the last edit.").arg(verdict_));
        }
    });
}

std::vector<TestsPanel::Suite> TestsPanel::loadSuites(Reach& reached) const {
    const Listing listing = listFolder(workspace_->folder());
    Paths paths(listing.scenarios.begin(), listing.scenarios.end());
    if (paths.empty() && run_->scenario() != nullptr &&
        kindByName(run_->scenario()->scenario->path) == FileKind::Scenario) {
        paths.insert(run_->scenario()->scenario->path);
    }
    std::vector<Suite> suites;
    const Sources sources = workspace_->sources(&reached);
    for (const std::string& path : paths) {
        Result<sim::Setup> setup = sim::loadScenario(path, *worlds_, sources);
        Result<sim::Programs> programs =
            setup ? sim::compileTrees(*setup, sources) : Result<sim::Programs>{{}, setup.problems};
        suites.push_back({path, std::move(setup.value), std::move(programs.value), std::move(programs.problems)});
    }
    return suites;
}

void TestsPanel::runTests() {
    commitTyping();
    Reach reached;
    auto outcome = std::make_shared<Outcome>(Outcome{loadSuites(reached), {}});
    testedFolder_ = workspace_->folder();
    tested_ = std::move(reached.files);
    isStale_ = false;
    start_->setText(tr("Stop"));
    summary_->setText(tr("Running…"));
    const auto work = [outcome](const sim::Workers& workers) {
        for (std::size_t done = 0; Suite & suite : outcome->suites) {
            if (suite.setup && suite.programs && !workers.isCancelled()) {
                auto results =
                    sim::runTests(*suite.setup, *suite.programs, outcome->coverage, {0, {}, workers.isCancelled});
                suite.problems = std::move(results.problems);
                suite.results = std::move(results.value).value_or(std::vector<sim::TestResult>());
            }
            workers.onProgress(++done, outcome->suites.size());
        }
    };
    pending_ = outcome;
    watcher_.cancel();
    watcher_.setFuture(runInBackground(work));
}

void TestsPanel::stop() {
    pending_.reset();
    watcher_.cancel();
    verdict_.clear();
    start_->setText(tr("Run Tests"));
    summary_->setText(tr("Stopped."));
}

void TestsPanel::forget() {
    stop();
    testedFolder_.clear();
    failures_.clear();
    outcome_ = std::make_shared<Outcome>();
    list_->clear();
    list_->setHint(firstHint());
    summary_->clear();
    hideCoverage();
    emit finished(0);
}

QListWidgetItem* TestsPanel::addFailure(const QString& title, const QString& scenario, const QString& message) {
    list_->addRow(themedIcon("cross", &Theme::failure), title, scenario)->setFont(uiFont(13, QFont::DemiBold));
    QPixmap indent(list_->iconSize());
    indent.fill(Qt::transparent);
    QListWidgetItem* details = list_->addRow(indent, message);
    details->setFont(uiFont(12));
    return details;
}

int TestsPanel::listFailures(const Suite& suite) {
    const QString scenario = nameOf(suite.path, suite.setup);
    if (const Problem* error = firstError(suite.problems)) {
        addFailure(tr("It cannot run"), scenario, toQt(error->text()).remove(toQt(folderOf(suite.path)) + '/'));
        return 1;
    }
    int count = 0;
    for (const sim::TestResult& result : suite.results) {
        if (const sim::TestFailure* failure = result.failure ? &*result.failure : nullptr) {
            QListWidgetItem* details = addFailure(toQt(result.title), scenario, asSentence(failure->message));
            for (QListWidgetItem* row : {list_->item(list_->count() - 2), details}) {
                row->setToolTip(failure->recording ? tr("Click to go to that tick, and read what led to it.") : "");
                failures_.emplace(row, std::pair(failure, details));
            }
            ++count;
        }
    }
    return count;
}

int TestsPanel::listPasses(const Suite& suite) {
    const int before = list_->count();
    for (const sim::TestResult& result : suite.results) {
        if (!result.failure) {
            list_->addRow(themedIcon("check", &Theme::success), toQt(result.title), nameOf(suite.path, suite.setup));
        }
    }
    return list_->count() - before;
}

void TestsPanel::present() {
    list_->clear();
    failures_.clear();
    int failed = 0;
    int passed = 0;
    for (const Suite& suite : outcome_->suites) {
        failed += listFailures(suite);
    }
    for (const Suite& suite : outcome_->suites) {
        passed += listPasses(suite);
    }
    list_->setHint(outcome_->suites.empty() ? tr("The open folder has no scenario.")
                                            : tr("No scenario here has an “expect” list."));
    verdict_ = failed == 0 ? tr("%1 passed").arg(passed) : tr("%1 failed and %2 passed").arg(failed).arg(passed);
    start_->setText(tr("Run Tests"));
    summary_->setText(isStale_ ? tr("%1, before the last edit.").arg(verdict_) : verdict_ + '.');
    emit coverageChanged();
    emit finished(failed);
}

void TestsPanel::choose(const QListWidgetItem* item) {
    const auto found = failures_.find(item);
    if (found == failures_.end()) {
        return;
    }
    const auto [failure, details] = found->second;
    // Lines are out of date once a tree has been edited, and folders are only clutter here.
    static const QRegularExpression place(R"( \((?:[^()]*/)?([^/()]+\.json)(:\d+)?\))");
    QStringList lines{asSentence(failure->message)};
    for (const std::string& clue : failure->clues) {
        lines << toQt(clue).replace(place, " in \\1");
    }
    details->setText(lines.join('\n'));
    if (const std::optional<sim::Recording>& recording = failure->recording) {
        emit failureChosen(*recording);
    }
}

bool TestsPanel::showsCoverage() const {
    return paintsCoverage_->isChecked();
}

void TestsPanel::hideCoverage() {
    paintsCoverage_->setChecked(false);
}

Remarks TestsPanel::coverageOf(const std::string& tree) const {
    Remarks remarks;
    const auto& files = outcome_->coverage.files();
    if (const auto found = files.find(tree); found != files.end()) {
        for (const sim::Coverage::Entry& entry : found->second) {
            remarks.emplace(entry.id, remarkOn(entry));
        }
    }
    return remarks;
}

} // namespace copse::editor
