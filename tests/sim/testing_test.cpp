// What scenarios expect, coverage, and the comparison of versions.

#include "catalog/worlds.h"
#include "support/files.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/sim/testing.h>

namespace copse::test {
namespace {

class TestingTest : public QObject {
    Q_OBJECT
private slots:
    void expectationsAreJudged_data();
    void expectationsAreJudged();
    void aFailureLeavesARecordingAtItsTick();
    void aRunTimeErrorFailsHoweverFarTheRunGoes();
    void coverageListsWhatNeverHappened();
    void intervalsAreStudents();
    void aComparisonTellsARealChangeFromNone();
    void anAgentKeepsItsRoleInTheEventOfItsDeath();
};

/// A sample scenario with other expectations. Single quotes in them stand for double ones.
struct TestedScenario {
    explicit TestedScenario(QString expectations, const char* scenario = "skeleton/interrupted-meal") {
        const std::string path = sourcePath("samples/" + std::string(scenario) + ".scenario.json");
        Json json = jsonOf(contentsOf(path));
        json.set("expect", jsonOf('[' + expectations.replace('\'', '"').replace('`', '\'').toStdString() + ']'));
        setup = *sim::loadScenario(path, samples::worlds(), sourcesOf(json.dump()));
        programs = *sim::compileTrees(setup);
        results = sim::runTests(setup, programs, coverage);
    }

    [[nodiscard]] sim::TestFailure failure() const {
        return results ? results->front().failure.value_or(sim::TestFailure())
                       : sim::TestFailure{textOf(results.problems)};
    }

    sim::Setup setup;
    sim::Programs programs;
    sim::Coverage coverage;
    Result<std::vector<sim::TestResult>> results;
};

void TestingTest::expectationsAreJudged_data() {
    QTest::addColumn<QString>("expectation");
    QTest::addColumn<QString>("failure");
    const auto row = [](const char* expectation, const char* failure) {
        QTest::newRow(expectation) << expectation << failure;
    };
    // The skeleton starts to feed on tick 59, and is interrupted on tick 150.
    row("'event': 'meal_started', 'by': 59", "");
    row("'event': 'meal_started', 'by': 58", "by tick 58, but it did not come");
    row("'event': 'meal_started', 'from': 60", "last came before that on tick 59");
    row("'event': 'meal_started', 'agent': 'skeleton', 'with': {'corpse': 'c1'}", "");
    row("'event': 'meal_started', 'with': {'corpse': 'c2'}", "on tick 59 there was");
    row("'event': 'meal_started', 'with': {'corps': 'c1'}, 'atMost': 0", R"(did you mean "corpse")");
    row("'event': 'alerted', 'atMost': 0", "on tick 150,");
    row("'event': 'alerted', 'atLeast': 2", "came once");
    row("'event': 'alerted', 'agent': 's7', 'atMost': 0", R"(no agent "s7")");
    row("'node': 'eat', 'is': 'halted', 'from': 150, 'by': 150", "");
    row("'node': 'eat', 'is': 'succeeded'", "did not come");
    row("'node': 'chase/strike', 'is': 'succeeded', 'atLeast': 9, 'atMost': 9", "");
    row("'node': 'strike', 'is': 'failed', 'atMost': 0", R"(did you mean "chase/strike")");
    row("'always': 'health >= 40 && self.health == s1.health'", "");
    row("'always': 'player.health > 96', 'from': 150", "is false on tick 256: player.health = 96");
    row("'never': 's1.alert && tick > 0'", "is true on tick 150: tick = 150, s1.alert = true");
    row("'eventually': 'player_health < 70'", "");
    row("'eventually': 'c1.species == `orc`'", "was never true");
    row("'never': 'helth < 0'", R"(did you mean "health")");
    row("'never': 's1.helth < 0'", R"(did you mean "health")");
    row("'never': 'nobody.x < 0'", R"(no entity "nobody")");
    row("'metric': 'player_health', 'atLeast': 64, 'atMost': 64", "");
    row("'metric': 'player_health', 'by': 256, 'atLeast': 100", "on tick 256, player_health is 96");
    row("'metric': 'skeletons', 'seeds': '3..6', 'of': 'max', 'atLeast': 2",
        "the max of skeletons over seeds 3..6 is 1");
    row("'metric': 'skeleton', 'atMost': 2", R"(did you mean "skeletons")");
    row("'event': 'risen', 'seeds': '1..3'", "3 of 3 seeds fail");
    row("'event': 'alarmed'", R"(error: the skeleton world has no event "alarmed")");
    row("'event': 'hit', 'atLeast': 0", "cannot fail");
    row("'event': 'hit', 'never': 'true'", "exactly one of");
    row("'metric': 'skeletons'", "a metric needs");
    row("'always': '1 +'", R"(error: in "1 +")");
}

void TestingTest::expectationsAreJudged() {
    QFETCH(const QString, expectation);
    QFETCH(const QString, failure);
    const std::string message = TestedScenario('{' + expectation + '}').failure().message;
    COPSE_VERIFY_CONTAINS(message, failure.toStdString());
    COPSE_VERIFY_EMPTY(failure.isEmpty() ? message : "");
}

void TestingTest::aFailureLeavesARecordingAtItsTick() {
    const sim::TestFailure failure = TestedScenario("{'never': 'self.alert'}").failure();
    const sim::Recording recording = failure.recording.value_or(sim::Recording());
    QCOMPARE(recording.shownTick, 150);
    QCOMPARE(recording.shownAgent, "s1");
    COPSE_VERIFY_CONTAINS(joined(failure.clues), "Priorities > Hunt > Chase");
}

void TestingTest::aRunTimeErrorFailsHoweverFarTheRunGoes() {
    TestedScenario trial("{'always': 'true', 'seeds': '5..6', 'by': 1300}"); // The scenario itself ends on tick 900.
    trial.programs.at("skeleton") = compileText(treeText(R"({"type": "Delay", "params": {"seconds": 20}, "children": [
        {"type": "Check", "params": {"when": "1 % 0 > 0"}}]})"),
                                                *trial.setup.type->registry);
    const std::vector<sim::TestResult> results = *sim::runTests(trial.setup, trial.programs, trial.coverage);
    QCOMPARE(results.size(), 2);
    COPSE_VERIFY_CONTAINS(results.back().failure.value_or(sim::TestFailure()).message, "with seed 5, on tick 1201");
}

void TestingTest::coverageListsWhatNeverHappened() {
    const TestedScenario trial("");
    const auto gapOf = [&trial](const char* file, const char* id) {
        const auto& entries = trial.coverage.files().at(sourcePath("samples/skeleton/") + file);
        return std::string(describe(std::ranges::find(entries, id, &sim::Coverage::Entry::id)->gap()));
    };
    QCOMPARE(gapOf("chase.bt.json", "look-around"), "never ran");
    QCOMPARE(gapOf("chase.bt.json", "strike"), "never failed");
    QCOMPARE(gapOf("skeleton.bt.json", "smells-crumb"), "never succeeded");
    QCOMPARE(gapOf("skeleton.bt.json", "eat"), "never succeeded or failed");
    QCOMPARE(gapOf("skeleton.bt.json", "sees-player"), "");
}

void TestingTest::intervalsAreStudents() {
    // The 97.5th percentiles of t are 12.706 and 2.776, for 1 and 4 degrees of freedom.
    QVERIFY(std::abs(sim::Estimate::of({1, 3}).margin - 12.706) < 0.01);
    const sim::Estimate five = sim::Estimate::of({1, 2, 3, 4, 5});
    QCOMPARE(five.mean, 3.0);
    QVERIFY(std::abs(five.margin - (2.776 * std::sqrt(0.5))) < 0.01);
}

void TestingTest::aComparisonTellsARealChangeFromNone() {
    TestedScenario trial("", "duel/against-random");
    const auto wins = [&trial](const sim::Programs& after) {
        const auto metrics = sim::compareRuns(trial.setup, trial.programs, after, {{1, 8}, 3600});
        return *std::ranges::find(metrics, "enemy_wins", &sim::MetricComparison::name);
    };
    QVERIFY(!wins(trial.programs).isClear());
    trial.setup.treePaths["enemy"] = sourcePath("samples/duel/guard.bt.json");
    const sim::MetricComparison disarmed = wins(*sim::compileTrees(trial.setup));
    QVERIFY(disarmed.isClear() && disarmed.change.mean < -0.5);
}

void TestingTest::anAgentKeepsItsRoleInTheEventOfItsDeath() {
    Json scenario = jsonOf(R"({"copse": 1, "world": "skeleton", "ticks": 60,
        "trees": {"skeleton": "skeleton.bt.json"}, "map": ["....", "...."], "entities": [
        {"id": "s1", "kind": "skeleton", "x": 1.5, "y": 1, "health": 1},
        {"id": "player", "kind": "player", "x": 0.8, "y": 1, "facing": 0}],
        "script": [{"tick": 5, "do": "strike"}]})");
    scenario.set("expect", jsonOf(R"([{"event": "died", "agent": "skeleton"}])"));
    const Result<sim::Setup> setup = sim::loadScenario(sourcePath("samples/skeleton/a.scenario.json"),
                                                       samples::worlds(), sourcesOf(scenario.dump()));
    COPSE_VERIFY_EMPTY(textOf(setup.problems));
    sim::Coverage coverage;
    const auto results = sim::runTests(*setup, *sim::compileTrees(*setup), coverage);
    COPSE_VERIFY_EMPTY(results->front().failure.value_or(sim::TestFailure()).message);
}

COPSE_SUITE(TestingTest);

} // namespace
} // namespace copse::test

#include "testing_test.moc"
