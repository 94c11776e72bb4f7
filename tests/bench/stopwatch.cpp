#include "stopwatch.h"

#include <benchmark/benchmark.h>

#include <array>

namespace copse::bench {
namespace {

constexpr double kSecondsInRun = 0.015;

struct Medians final : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.aggregate_name == "median") {
                nanoseconds[run.run_name.function_name] = run.GetAdjustedRealTime();
            }
        }
    }

    std::map<std::string, double> nanoseconds;
};

} // namespace

std::map<std::string, double> timeTogether(const Jobs& jobs, int runs) {
    static std::string program = "copse-bench"; // The library keeps a pointer to it.
    std::string interleave = "--benchmark_enable_random_interleaving=true";
    std::array arguments{program.data(), interleave.data()};
    int count = arguments.size();
    benchmark::Initialize(&count, arguments.data());
    for (const auto& [name, job] : jobs) {
        const auto repeat = [work = &job](benchmark::State& state) {
            while (state.KeepRunning()) {
                (*work)();
            }
        };
        benchmark::RegisterBenchmark(name.c_str(), repeat)->UseRealTime()->MinTime(kSecondsInRun)->Repetitions(runs);
    }
    Medians medians;
    benchmark::RunSpecifiedBenchmarks(&medians);
    benchmark::ClearRegisteredBenchmarks();
    return medians.nanoseconds;
}

} // namespace copse::bench
