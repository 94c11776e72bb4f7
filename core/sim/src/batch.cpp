#include <copse/sim/batch.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <mutex>
#include <numeric>
#include <thread>

namespace copse::sim {
namespace {

Json summarize(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    const auto [least, most] = std::ranges::minmax(values);
    return Json::object(
        {{"mean", mean}, {"stddev", count > 1 ? std::sqrt(squares / (count - 1)) : 0}, {"min", least}, {"max", most}});
}

} // namespace

Json runBatch(const Setup& setup, const Programs& programs, const Batch& batch) {
    std::vector<Json> metricsOfRun(batch.runs);
    std::atomic<std::size_t> nextRun = 0;
    std::mutex progressMutex;
    std::size_t finished = 0;
    const auto work = [&] {
        for (std::size_t run = nextRun++; run < batch.runs; run = nextRun++) {
            Simulation simulation(setup, programs, batch.firstSeed + run);
            while (simulation.tick() < batch.ticks) {
                simulation.step();
            }
            metricsOfRun[run] = simulation.world().metrics();
            if (batch.onProgress) {
                const std::scoped_lock lock(progressMutex);
                batch.onProgress(++finished);
            }
        }
    };
    const unsigned threads = batch.threads != 0 ? batch.threads : std::max(std::thread::hardware_concurrency(), 1U);
    std::vector<std::future<void>> workers(std::min<std::size_t>(threads, batch.runs));
    std::ranges::generate(workers, [&work] { return std::async(std::launch::async, work); });
    for (std::future<void>& worker : workers) {
        worker.get();
    }

    // Summed in order of seed, so that the figures round the same way however the runs were shared out.
    std::map<std::string, std::vector<double>> valuesOfMetric;
    for (const Json& metrics : metricsOfRun) {
        for (const JsonMember& metric : metrics.members()) {
            valuesOfMetric[metric.key].push_back(metric.value.number());
        }
    }
    Json summary = Json::object();
    for (const auto& [name, values] : valuesOfMetric) {
        summary.set(name, summarize(values));
    }
    return Json::object({{"runs", batch.runs}, {"metrics", std::move(summary)}});
}

} // namespace copse::sim
