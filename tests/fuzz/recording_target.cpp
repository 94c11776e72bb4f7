// Recordings, and the scenarios that they hold.

#include "catalog/worlds.h"
#include "fuzz/targets.h"
#include "support/files.h"
#include "support/text.h"

#include <copse/sim/session.h>
#include <copse/sim/testing.h>

namespace copse::test {
namespace {

constexpr sim::Tick kTicks = 8;
constexpr std::size_t kMostAgentsTicked = 50; ///< A crowd finds nothing more, and takes long.

bool runRecording(std::string_view bytes) {
    const Result<sim::Recording> recording = sim::readRecording(bytes, "a.recording.json", samples::worlds(), "copies");
    insist(recording || hasErrors(recording.problems), "a recording is refused with no error");
    if (!recording) {
        return false;
    }
    std::ignore = sim::checkExpectations(recording->setup, &recording->programs);
    sim::Session session(*recording);
    if (const std::vector<debug::AgentInfo> agents = session.agents(); agents.size() <= kMostAgentsTicked) {
        session.watch(agents.empty() ? recording->shownAgent : agents.front().id);
        for (sim::Tick tick = 0; tick < kTicks; ++tick) {
            session.step();
        }
        session.seek(kTicks / 2);
        std::ignore = session.simulation().state();
    }
    const Result<std::string> text = sim::writeRecording(*recording, "b.recording.json");
    const Problems problems = text ? sim::readRecording(*text, "b", samples::worlds(), "copies").problems : Problems();
    insist(!hasErrors(problems), "a saved recording does not open: " + textOf(problems));
    return true;
}

std::vector<std::string> recordingSeeds() {
    std::vector<std::string> seeds;
    for (const char* name :
         {"skeleton/sneaking-past", "duel/change-of-habit", "kitten/corridor", "kitten/sunset", "kitten/journey"}) {
        const sim::Setup setup =
            *sim::loadScenario(sourcePath("samples/" + std::string(name) + ".scenario.json"), samples::worlds());
        const sim::Programs programs = *sim::compileTrees(setup);
        sim::Session session(setup, programs, 1);
        const debug::AgentInfo agent = session.agents().front();
        session.watch(agent.id);
        session.step();
        session.force(1, Status::Failure);
        session.poke(0, 2.0);
        session.setTree(agent.role, programs.at(agent.role), true);
        session.step();
        Json json = jsonOf(*sim::writeRecording(*session.record([](sim::Tick /*tick*/) { return true; }), "a"));
        Json inputs = json["inputs"];
        for (const sim::ScriptStep& step : setup.scenario->script) { // So that they come within the ticks that are run.
            inputs.push(Json::object({{"tick", 2}, {"command", step.command}}));
        }
        inputs.push(jsonOf(R"({"tick": 2, "keys": ["up"]})"));
        json.set("inputs", inputs);
        seeds.push_back(json.dump());
    }
    return seeds;
}

} // namespace

FuzzTarget recordingTarget() {
    return {"recordings", runRecording, recordingSeeds};
}

} // namespace copse::test
