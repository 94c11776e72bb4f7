#include "workloads.h"

#include <copse/json.h>

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>

#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>
#include <stdexcept>

namespace {

using namespace copse;

constexpr std::size_t kAgents = 10'000;
constexpr int kRepetitions = 9;
constexpr double kSecondsEach = 0.15;
/// More than the longest action, so that the check sees every action end and start again.
constexpr int kCheckedTicks = 300;

/// Keeps each benchmark's median, in nanoseconds per agent-tick.
class Medians final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.aggregate_name == "median") {
                nanoseconds_[run.run_name.function_name] = run.GetAdjustedCPUTime() / kAgents;
            }
        }
    }

    [[nodiscard]] double of(const std::string& name) const { return nanoseconds_.at(name); }

private:
    std::map<std::string, double> nanoseconds_;
};

void addBenchmark(const std::string& name, bench::Crowd& crowd) {
    benchmark::RegisterBenchmark(name.c_str(),
                                 [&crowd](benchmark::State& state) {
                                     while (state.KeepRunning()) {
                                         crowd.tick();
                                     }
                                 })
        ->MinTime(kSecondsEach)
        ->Repetitions(kRepetitions);
}

double rounded(double value) {
    return std::round(value * 100) / 100;
}

Json measure(const std::vector<bench::Workload>& workloads) {
    // Interleaving spreads a noisy neighbour over both versions alike.
    std::string program = "copse-bench";
    std::string interleave = "--benchmark_enable_random_interleaving=true";
    std::array arguments{program.data(), interleave.data()};
    int count = arguments.size();
    benchmark::Initialize(&count, arguments.data());
    for (const bench::Workload& workload : workloads) {
        addBenchmark(workload.name, *workload.tree);
        addBenchmark(workload.name + "_hand", *workload.hand);
    }
    Medians medians;
    benchmark::RunSpecifiedBenchmarks(&medians);

    Json results;
    for (const bench::Workload& workload : workloads) {
        const double tree = medians.of(workload.name);
        const double hand = medians.of(workload.name + "_hand");
        results.set(workload.name, Json::object({{"ns", rounded(tree)},
                                                 {"hand_ns", rounded(hand)},
                                                 {"ratio", rounded(tree / hand)},
                                                 {"bytes_per_agent", workload.tree->bytesPerAgent()},
                                                 {"nodes", workload.nodes}}));
    }
    return results;
}

/// Nothing in a build with no editor.
Json editorResults() {
#ifdef COPSE_EDITOR_BENCH
    const std::optional<std::string> printed = bench::outputOf("\"" COPSE_EDITOR_BENCH "\"");
    Problems problems;
    ProblemSink sink(problems, {});
    const std::optional<JsonFile> results = printed ? parseJson(*printed, sink) : std::nullopt;
    if (!results) {
        throw std::runtime_error("the editor could not be timed");
    }
    return results->value;
#else
    return {};
#endif
}

void printTable(const Json& results) {
    constexpr int kWidth = 20;
    if (results.members().empty()) {
        return;
    }
    std::cout << std::left << std::setw(kWidth) << "workload" << std::right;
    for (const JsonMember& column : results.members().front().value.members()) {
        std::cout << std::setw(kWidth) << column.key;
    }
    for (const JsonMember& row : results.members()) {
        std::cout << '\n' << std::left << std::setw(kWidth) << row.key << std::right;
        for (const JsonMember& column : row.value.members()) {
            std::cout << std::setw(kWidth) << column.value.dump();
        }
    }
    std::cout << '\n';
}

int run(int argc, char** argv) {
    CLI::App app("Times trees against hand-written C++ that does the same work, in nanoseconds per agent-tick,\n"
                 "and the editor on a tree of 10,000 nodes, in milliseconds.");
    app.footer("Example: copse-bench --json");
    bool json = false;
    app.add_flag("--json", json, "Print one JSON object instead of a table");
    bool onlyEditor = false;
    app.add_flag("--editor", onlyEditor, "Time only the editor");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }

    const std::vector<bench::Workload> workloads = bench::makeWorkloads(kAgents);
    for (const bench::Workload& workload : workloads) {
        if (!bench::doEqualWork(workload, kCheckedTicks)) {
            std::cerr << workload.name << ": the tree and the hand-written code called different leaves\n";
            return 1;
        }
    }
    Json results = onlyEditor ? Json() : measure(workloads);
    const Json editor = editorResults();
    if (json) {
        results.set("editor", editor);
        std::cout << results.dump() << '\n';
    } else {
        printTable(results);
        printTable(editor);
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "copse-bench: " << error.what() << '\n';
        return 1;
    }
}
