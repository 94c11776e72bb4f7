#include <copse/sim/testing.h>

#include "testing/explain_failure.h"
#include "testing/test_run.h"

#include <algorithm>
#include <mutex>

namespace copse::sim {
namespace {

using Verdicts = std::map<std::uint64_t, std::vector<Verdict>>; ///< By seed.

struct SeedViolation {
    std::uint64_t seed = 0;
    Violation violation;
};

/// The first seed that broke an expectation.
std::optional<SeedViolation> firstViolation(const Expectation& expectation, std::size_t index,
                                            const Verdicts& verdicts) {
    std::optional<SeedViolation> blame;
    std::size_t count = 0;
    for (const auto& [seed, ofSeed] : verdicts) {
        if (const std::optional<Violation>& violation = ofSeed[index].violation; violation && ++count == 1) {
            blame = {seed, *violation};
        }
    }
    if (blame && blame->violation.tick > 0 && expectation.seeds.count > 1) {
        blame->violation.message.insert(0, std::to_string(count) + " of " + std::to_string(expectation.seeds.count) +
                                               " seeds fail; with seed " + std::to_string(blame->seed) + ", ");
    }
    return blame;
}

/// A metric that is out of bounds is blamed on the seed that is farthest out.
std::optional<SeedViolation> checkMetric(const Expectation& expectation, std::size_t index, const Verdicts& verdicts) {
    std::vector<double> values(expectation.seeds.count);
    for (std::size_t run = 0; run < values.size(); ++run) {
        values[run] = verdicts.at(expectation.seeds.first + run)[index].measurement;
    }
    const auto [least, most] = std::ranges::minmax_element(values);
    const double figure =
        std::array{Estimate::of(values).mean, *least, *most}.at(static_cast<std::size_t>(expectation.statistic));
    const bool isLow = figure < expectation.atLeast.value_or(figure);
    if (!isLow && figure <= expectation.atMost.value_or(figure)) {
        return std::nullopt;
    }
    const auto worst = isLow ? least : most;
    const std::uint64_t seed = expectation.seeds.first + static_cast<std::uint64_t>(worst - values.begin());
    std::string message = "on tick " + std::to_string(expectation.by) + ", " + expectation.subjectText() + " is " +
                          numberText(figure) + "; expected " + expectation.boundsText();
    if (values.size() > 1) {
        message += "; the worst is seed " + std::to_string(seed) + ", with " + numberText(*worst);
    }
    return SeedViolation{seed, {std::move(message), expectation.by}};
}

Verdicts runAllSeeds(const Setup& setup, const Programs& programs, const std::vector<Expectation>& expectations,
                     Coverage& coverage, const Workers& workers) {
    std::set<std::uint64_t> wanted;
    for (const Expectation& expectation : expectations) {
        for (std::size_t run = 0; run < expectation.seeds.count; ++run) {
            wanted.insert(expectation.seeds.first + run);
        }
    }
    const std::vector<std::uint64_t> seeds(wanted.begin(), wanted.end());
    Verdicts verdicts;
    std::mutex mutex;
    workers.share(seeds.size(), [&](std::size_t run) {
        TestRun testRun = runTest(setup, programs, seeds[run], expectations, workers);
        const std::scoped_lock lock(mutex);
        verdicts.emplace(seeds[run], std::move(testRun.verdicts));
        for (const auto& [role, tallies] : testRun.tallies) {
            if (setup.scenario->trees.find(role) != nullptr || tallies.front().count(TraceEvent::Kind::Start) > 0) {
                coverage.add(programs.at(role), tallies);
            }
        }
    });
    return verdicts;
}

/// On every seed and tick that is run, unless an expectation says how many there may be.
void forbidErrors(const Setup& setup, std::vector<Expectation>& expectations) {
    std::map<std::pair<std::uint64_t, std::size_t>, std::int64_t> lastTicks{{{setup.scenario->seed, 1}, setup.ticks()}};
    for (const Expectation& each : expectations) {
        if (each.kind == Expectation::Kind::Event && each.subject == "error") {
            return;
        }
        std::int64_t& last = lastTicks[{each.seeds.first, each.seeds.count}];
        last = std::max(last, each.by);
    }
    for (const auto& [seeds, last] : lastTicks) {
        expectations.push_back({.subject = "error",
                                .title = "no node has a run-time error",
                                .by = last,
                                .atMost = 0,
                                .seeds = {seeds.first, seeds.second}});
    }
}

} // namespace

Problems checkExpectations(const Setup& setup, const Programs* programs) {
    Problems problems;
    ProblemSink sink(problems, setup.scenario->path);
    const std::vector<Expectation> expectations = readExpectations(setup, sink);
    if (programs != nullptr && !expectations.empty() && sink.errorCount() == 0) {
        const Simulation start(setup, *programs, setup.scenario->seed);
        for (const Expectation& expectation : expectations) {
            if (const std::optional<std::string> unfit = checkerFor(expectation)->prepare(start)) {
                sink.warning(expectation.place, *unfit);
            }
        }
    }
    return problems;
}

Result<std::vector<TestResult>> runTests(const Setup& setup, const Programs& programs, Coverage& coverage,
                                         const Workers& workers) {
    Result<std::vector<TestResult>> results;
    ProblemSink sink(results.problems, setup.scenario->path);
    std::vector<Expectation> expectations = readExpectations(setup, sink);
    if (sink.errorCount() > 0) {
        return results;
    }
    const std::size_t stated = expectations.size();
    forbidErrors(setup, expectations);
    const Verdicts verdicts = runAllSeeds(setup, programs, expectations, coverage, workers);
    std::vector<TestResult>& list = results.value.emplace();
    for (std::size_t index = 0; index < expectations.size() && list.size() <= stated && !workers.isCancelled();
         ++index) {
        const Expectation& expectation = expectations[index];
        std::optional<SeedViolation> blame = firstViolation(expectation, index, verdicts);
        if (!blame && expectation.kind == Expectation::Kind::Metric) {
            blame = checkMetric(expectation, index, verdicts);
        }
        if (blame) {
            list.push_back({expectation.title, expectation.place,
                            explainFailure(setup, programs, blame->seed, expectation, blame->violation, workers)});
        } else if (index < stated) {
            list.push_back({expectation.title, expectation.place});
        }
    }
    return results;
}

} // namespace copse::sim
