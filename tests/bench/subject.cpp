#include "subject.h"

#include "catalog/worlds.h"

#include <algorithm>
#include <stdexcept>

namespace copse::bench {

std::string scenarioPath(const std::string& world, const std::string& scenario) {
    return std::ranges::find(samples::worlds(), world, &sim::WorldType::name)->folder + '/' + scenario +
           ".scenario.json";
}

Subject sampleScenario(const std::string& world, const std::string& scenario) {
    const Result<sim::Setup> setup = sim::loadScenario(scenarioPath(world, scenario), samples::worlds());
    const Result<sim::Programs> programs =
        setup ? sim::compileTrees(*setup) : Result<sim::Programs>{{}, setup.problems};
    if (!programs) {
        throw std::runtime_error(programs.problems.front().text());
    }
    return {*setup, *programs};
}

} // namespace copse::bench
