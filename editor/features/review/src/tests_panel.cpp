#include "tests_panel.h"

#include "background_runs.h"
#include "document/text.h"
#include "widgets/icons.h"
#include "widgets/preferences.h"
#include "widgets/widgets.h"

#include <copse/load/file_kinds.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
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

QString nameOf(const std::string& path, const std::string& name) {
    return name.empty() ? stemOf(path) : toQt(name);
}

} // namespace

TestsPanel::TestsPanel(Workspace& workspace, const LiveRun& run, const sim::WorldTypes& worlds,
                       Preferences& preferences, QWidget* parent)
    : QWidget(parent),
      workspace_(&workspace),
      run_(&run),
      worlds_(&worlds),
      preferences_(&preferences),
      start_(new QPushButton(tr("Run Tests"))),
      command_(new QLineEdit),
      summary_(wrappingLabel("muted")),
      paintsCoverage_(new QCheckBox(tr("Show coverage"))),
      list_(new HintedList(firstHint())) {
    summary_->setObjectName("testSummary");
    list_->setWordWrap(true);
    addBarAbove(*list_, *this, {start_, summary_, paintsCoverage_}, summary_);
    command_->setObjectName("gameCommand");
    command_->setAccessibleName(tr("Your game's command"));
    command_->setPlaceholderText(tr("Your game's command, such as build/game"));
    command_->setToolTip(tr(
        "It is run in the open folder, for scenarios whose world is not built in. It is kept in your own settings."));
    command_->setText(preferences.gameCommandFor(workspace.folder()));
    auto* below = new QHBoxLayout;
    below->setContentsMargins(10, 0, 10, 6);
    below->addWidget(command_);
    static_cast<QBoxLayout*>(layout())->addLayout(below);
    connect(command_, &QLineEdit::textEdited, this,
            [this](const QString& text) { preferences_->setGameCommand(workspace_->folder(), text.trimmed()); });
    connect(command_, &QLineEdit::returnPressed, this, &TestsPanel::runTests);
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
        if (const QString command = preferences_->gameCommandFor(workspace_->folder());
            command != command_->text().trimmed()) {
            command_->setText(command);
        }
        if (!testedFolder_.empty() && testedFolder_ != workspace_->folder()) {
            forget();
        }
    });
    connect(&workspace, &Workspace::sourceChanged, this, [this](const std::string& path) {
        edited_.insert(path);
        if (!isRunning() && !verdict_.isEmpty()) {
            summary_->setText(verdictText());
        }
    });
}

std::vector<TestsPanel::Suite> TestsPanel::listSuites() const {
    const Listing listing = listFolder(workspace_->folder());
    Paths paths(listing.scenarios.begin(), listing.scenarios.end());
    if (paths.empty() && run_->scenario() != nullptr &&
        kindByName(run_->scenario()->scenario->path) == FileKind::Scenario) {
        paths.insert(run_->scenario()->scenario->path);
    }
    std::vector<Suite> suites;
    std::ranges::transform(paths, std::back_inserter(suites), [](const std::string& path) { return Suite{path}; });
    return suites;
}

external::ExternalGame TestsPanel::game() const {
    return external::ExternalGame(preferences_->gameCommandFor(workspace_->folder()).toStdString(),
                                  external::ExternalGame::kUsualPatience, workspace_->folder());
}

QString TestsPanel::verdictText() const {
    const bool isStale =
        std::ranges::any_of(edited_, [this](const std::string& path) { return outcome_->tested.contains(path); });
    return isStale ? tr("%1, before the last edit.").arg(verdict_) : verdict_ + '.';
}

void TestsPanel::runSuite(Suite& suite, const external::ExternalGame& game, const sim::WorldTypes& worlds,
                          const Sources& sources, sim::Coverage& coverage, const sim::Workers& workers) {
    Result<sim::Setup> setup = game.loadScenario(suite.path, worlds, sources);
    Result<sim::Programs> programs =
        setup ? sim::compileTrees(*setup, sources) : Result<sim::Programs>{{}, setup.problems};
    suite.problems = std::move(programs.problems);
    if (!setup) {
        return;
    }
    suite.name = setup->scenario->name;
    try {
        if (programs) {
            auto results = sim::runTests(*setup, *programs, coverage, workers);
            suite.problems = std::move(results.problems);
            suite.results = std::move(results.value).value_or(std::vector<sim::TestResult>());
        }
    } catch (const external::GameFailure& failure) {
        ProblemSink(suite.problems, suite.path).error(setup->scenario->world.place(), std::string(failure.what()));
    }
}

void TestsPanel::runTests() {
    commitTyping();
    // If it were noticed later, a change that this run has seen would make the results look out of date.
    workspace_->noticeChangedSources();
    auto outcome = std::make_shared<Outcome>(Outcome{listSuites()});
    if (command_->text().trimmed().isEmpty()) {
        outcome->leftOut = std::erase_if(outcome->suites, [this](const Suite& suite) {
            return external::needsOwnGame(suite.path, *worlds_, workspace_->sources());
        });
    }
    testedFolder_ = workspace_->folder();
    edited_.clear();
    start_->setText(tr("Stop"));
    summary_->setText(tr("Running…"));
    const Sources frozen = workspace_->frozenSources();
    Sources sources = frozen;
    sources.read = [frozen, &tested = outcome->tested](const std::string& path) {
        return frozen.read(*tested.insert(path).first);
    };
    sources.openDocument = [frozen, &tested = outcome->tested](const std::string& path) {
        return frozen.openDocument(*tested.insert(path).first);
    };
    const auto work = [outcome, sources, worlds = worlds_, ownGame = game()](const sim::Workers& workers) {
        for (std::size_t done = 0; Suite & suite : outcome->suites) {
            if (!workers.isCancelled()) {
                runSuite(suite, ownGame, *worlds, sources, outcome->coverage, {0, {}, workers.isCancelled});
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
    const QString scenario = nameOf(suite.path, suite.name);
    if (const Problem* error = firstError(suite.problems)) {
        addFailure(tr("It cannot run"), scenario, toQt(error->text()).remove(toQt(folderOf(suite.path)) + '/'));
        return 1;
    }
    int count = 0;
    for (const sim::TestResult& result : suite.results) {
        if (const sim::TestFailure* failure = result.failure ? &*result.failure : nullptr) {
            QListWidgetItem* details = addFailure(toQt(result.title), scenario, asSentence(failure->message));
            for (QListWidgetItem* row : {list_->item(list_->count() - 2), details}) {
                row->setToolTip(failure->recording || failure->flight
                                    ? tr("Click to go to that tick, and read what led to it.")
                                    : "");
                failures_.emplace(row, ListedFailure{&suite, failure, details});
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
            list_->addRow(themedIcon("check", &Theme::success), toQt(result.title), nameOf(suite.path, suite.name));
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
    if (outcome_->leftOut > 0) {
        verdict_ +=
            tr("; %1 left out until you give your game's command").arg(toQt(counted(outcome_->leftOut, "scenario")));
        list_->setHint(tr("These scenarios need your game. Give its command below."));
    }
    start_->setText(tr("Run Tests"));
    summary_->setText(verdictText());
    emit coverageChanged();
    emit finished(failed);
}

void TestsPanel::choose(const QListWidgetItem* item) {
    const auto found = failures_.find(item);
    if (found == failures_.end()) {
        return;
    }
    const auto [suite, failure, details] = found->second;
    // Lines are out of date once a tree has been edited, and folders are only clutter here.
    static const QRegularExpression place(R"( \((?:[^()]*/)?([^/()]+\.json)(:\d+)?\))");
    QStringList lines{asSentence(failure->message)};
    for (const std::string& clue : failure->clues) {
        lines << toQt(clue).replace(place, " in \\1");
    }
    details->setText(lines.join('\n'));
    if (const std::optional<sim::Recording>& recording = failure->recording) {
        emit failureChosen(*recording);
    } else if (const std::optional<std::string>& flight = failure->flight) {
        emit flightChosen(suite->path, *flight);
    }
    if (!failure->node.empty()) {
        emit nodeChosen(std::string(failure->file), std::string(failure->node));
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
