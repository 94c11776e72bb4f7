#include <copse/sim/simulation.h>

#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace copse::sim {
namespace {

std::string treePathFor(const Role& role, const Setup& setup, const Sources& sources, ProblemSink& sink) {
    const Scenario& scenario = *setup.scenario;
    if (const Json* given = scenario.trees.find(role.name)) {
        if (given->text().empty()) {
            sink.error(given->place(), "the tree for " + quote(role.name) + " must be the path of a tree file");
        }
        return resolvePath(scenario.path, given->text());
    }
    const std::string beside = resolvePath(scenario.path, role.defaultTree);
    return sources.read(beside) ? beside : resolvePath(setup.type->folder + '/', role.defaultTree);
}

std::optional<Setup> setUp(Scenario scenario, const WorldTypes& worlds, const Sources& sources, ProblemSink& sink) {
    const std::string& world = scenario.world.text();
    const auto type = std::ranges::find(worlds, world, &WorldType::name);
    if (type == worlds.end()) {
        sink.error(scenario.world.place(),
                   "unknown world " + quote(world) + sink.suggest(world, detail::namesOf(worlds)));
        return std::nullopt;
    }
    Setup setup{std::make_shared<const Scenario>(std::move(scenario)), &*type, {}};
    Programs standIns;
    for (const Role& role : type->roles) {
        setup.treePaths.emplace(role.name, treePathFor(role, setup, sources, sink));
        standIns.emplace(role.name, idleProgram(*type));
    }
    for (const JsonMember& tree : setup.scenario->trees.members()) {
        if (!setup.treePaths.contains(tree.key)) {
            sink.error(tree.place, "the " + type->name + " world has no role " + quote(tree.key) +
                                       sink.suggest(tree.key, detail::namesOf(type->roles)));
        }
    }
    type->create(*setup.scenario, standIns, setup.scenario->seed, sink);
    return setup;
}

std::unique_ptr<World> createWorld(const Setup& setup, const Programs& programs, std::uint64_t seed) {
    Problems alreadyReported;
    ProblemSink sink(alreadyReported, {});
    return setup.type->create(*setup.scenario, programs, seed, sink);
}

} // namespace

Json eventFor(std::string_view entity, const Report& report) {
    return Json::object({{"type", report.kind == Report::Kind::Log ? "log" : "error"},
                         {"entity", entity},
                         {"file", report.file},
                         {"line", report.place.line},
                         {"column", report.place.column},
                         {"node", report.nodeId},
                         {"message", report.message}});
}

Result<Setup> loadScenario(const std::string& path, const WorldTypes& worlds, const Sources& sources) {
    Result<std::string> bytes = sources.read(path);
    Result<Setup> result{std::nullopt, std::move(bytes.problems)};
    ProblemSink sink(result.problems, path);
    if (std::optional<Scenario> scenario = bytes ? readScenario(*bytes, sink) : std::nullopt) {
        result.value = setUp(std::move(*scenario), worlds, sources, sink);
    }
    if (hasErrors(result.problems)) {
        result.value.reset();
    }
    sortProblems(result.problems);
    return result;
}

Result<Programs> compileTrees(const Setup& setup, const Sources& sources) {
    Result<Programs> result{Programs(), {}};
    for (const auto& [role, path] : setup.treePaths) {
        const Result<Program> program = compile(path, *setup.type->registry, sources);
        result.problems.insert(result.problems.end(), program.problems.begin(), program.problems.end());
        if (program) {
            result->emplace(role, *program);
        }
    }
    if (hasErrors(result.problems)) {
        result.value.reset();
    }
    sortProblems(result.problems);
    return result;
}

Program idleProgram(const WorldType& type) {
    const auto read = [](const std::string& /*path*/) {
        return Result<std::string>{R"({"copse": 1, "root": {"type": "copse.Running"}})", {}};
    };
    return *compile({}, *type.registry, {read});
}

Simulation::Simulation(const Setup& setup, const Programs& programs, std::uint64_t seed)
    : scenario_(setup.scenario), world_(createWorld(setup, programs, seed)) {}

Simulation::Simulation(const Simulation& other)
    : scenario_(other.scenario_),
      world_(other.world_->clone()),
      tick_(other.tick_),
      inputs_(other.inputs_),
      nextScripted_(other.nextScripted_),

      events_(other.events_) {}

Simulation& Simulation::operator=(const Simulation& other) {
    if (this != &other) {
        *this = Simulation(other);
    }
    return *this;
}

void Simulation::send(Json command) {
    world_->apply(command);
    inputs_.push_back({tick_ + 1, std::move(command)});
}

void Simulation::step(const Watch& watch) {
    ++tick_;
    const std::vector<ScriptStep>& script = scenario_->script;
    for (; nextScripted_ < script.size() && script[nextScripted_].tick <= tick_; ++nextScripted_) {
        world_->apply(script[nextScripted_].command);
    }
    world_->step(watch);
    events_ = world_->takeEvents();
}

Json Simulation::state() const {
    Json state = Json::object({{"tick", tick_}, {"hash", hashText()}});
    world_->describe(state);
    state.set("events", events_);
    return state;
}

std::string Simulation::hashText() const {
    std::array<char, 16> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), world_->hash(), 16).ptr;
    const std::string text(digits.data(), end);
    return std::string(digits.size() - text.size(), '0') + text;
}

} // namespace copse::sim
