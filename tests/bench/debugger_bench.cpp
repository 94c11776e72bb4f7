// What the debugger costs: in instructions for each tick, in time for each seek, and in memory for an hour.

#include "catalog/worlds.h"
#include "leaves.h"
#include "workloads.h"

#include <copse/remote/client.h>
#include <copse/remote/server.h>
#include <copse/sim/session.h>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <sys/resource.h>
#include <unistd.h>

namespace copse::bench {
namespace {

constexpr std::size_t kAgents = 10'000;
/// So that the count holds one snapshot, as every such stretch of a run does.
constexpr sim::Tick kCountedTicks = sim::Timeline::kTicksBetweenSnapshots;

/// The `guard` workload as a world.
class Guards final : public sim::World {
public:
    explicit Guards(const Program& program) : npcs_(kAgents) {
        auto ids = std::make_shared<std::vector<std::string>>();
        for (Npc& npc : npcs_) {
            rerollSenses(npc, random_);
            ids->push_back('g' + std::to_string(agents_.size()));
            agents_.emplace_back(Tree<Npc>(program), agents_.size());
        }
        ids_ = std::move(ids);
    }

    void step() override {
        const std::string* id = ids_->data();
        Npc* npc = npcs_.data();
        for (Agent<Npc>& agent : agents_) {
            if (random_.below(16) == 0) {
                rerollSenses(*npc, random_);
            }
            agent.tick(*npc++, 1.0 / 60, tracerFor(*id++, agent));
        }
    }

    [[nodiscard]] std::unique_ptr<World> clone() const override { return std::make_unique<Guards>(*this); }
    [[nodiscard]] std::size_t memoryUse() const override {
        return sim::heapUse(npcs_) + sim::heapUse(agents_) + (kAgents * sim::heapUse(agents_.front().bytes()));
    }
    [[nodiscard]] std::vector<sim::AgentEntry> agents() const override {
        std::vector<sim::AgentEntry> entries;
        entries.reserve(kAgents);
        for (const Agent<Npc>& agent : agents_) {
            entries.push_back({(*ids_)[entries.size()], "guard", &agent});
        }
        return entries;
    }
    [[nodiscard]] const AgentBase* agent(std::string_view id) const override {
        const auto found = std::ranges::find(*ids_, id);
        return found != ids_->end() ? &agents_[found - ids_->begin()] : nullptr;
    }
    [[nodiscard]] std::uint64_t hash() const override {
        std::uint64_t sum = 0;
        for (const Npc& npc : npcs_) {
            sum = Random::mix(sum + npc.checksum);
        }
        return sum;
    }

    // It takes no input, and is never shown.
    void apply(const Json& /*command*/) override {}
    void setTree(std::string_view /*role*/, const Program& /*program*/) override {}
    void describe(Json& /*state*/) const override {}
    [[nodiscard]] Vec2 size() const override { return {}; }
    void draw(sim::DrawList& /*list*/, const sim::View& /*view*/) const override {}
    [[nodiscard]] Json::Array takeEvents() override { return {}; }

private:
    std::vector<Npc> npcs_;
    std::vector<Agent<Npc>> agents_;
    std::shared_ptr<const std::vector<std::string>> ids_;
    Random random_{1};
};

struct Subject {
    sim::Setup setup;
    sim::Programs programs;
};

/// `guard`, or a scenario of the skeleton world.
Subject subjectNamed(const std::string& name) {
    if (name != "guard") {
        const sim::WorldTypes& worlds = samples::worlds();
        const std::string& folder = std::ranges::find(worlds, "skeleton", &sim::WorldType::name)->folder;
        const sim::Setup setup = *sim::loadScenario(folder + '/' + name + ".scenario.json", worlds);
        return {setup, *sim::compileTrees(setup)};
    }
    static sim::WorldType type;
    type.create = [](const sim::Scenario&, const sim::Programs& programs, std::uint64_t, ProblemSink&) {
        return std::make_unique<Guards>(programs.at("guard"));
    };
    return {{std::make_shared<const sim::Scenario>(), &type, {}}, {{"guard", guardProgram()}}};
}

/// Callgrind counts only within this.
[[gnu::noinline]] void countedTicks(const std::function<void()>& step) {
    for (sim::Tick tick = 0; tick < kCountedTicks; ++tick) {
        step();
    }
}

/// Attaches a client, and waits until the game has taken up what the mode asks of it.
void prepareLink(remote::Server& server, remote::Client& client, const std::string& mode) {
    while (!client.isAttached()) {
        server.poll();
        client.poll();
    }
    client.watch(client.agents().at(kAgents / 2).id);
    client.setSurvey(mode == "all" || mode == "both" ? debug::Survey::All : debug::Survey::Watched);
    if (mode == "breakpoint" || mode == "both") {
        const NodeInfo& root = client.trees().begin()->second.nodes().front();
        client.setBreakpoints({{debug::Breakpoint::On::Halt, *root.file, root.source->id}});
    }
    for (client.setTree("no such role", guardProgram(), false); client.poll().refusals.empty();) {
        server.poll();
    }
}

/// The `guard` workload in a pool, as a game has it. Only the game's side of the link is counted.
void runCountedInPool(const std::string& mode) {
    const Tree<Npc> tree(guardProgram());
    Pool<Npc> pool;
    Random random(1);
    std::vector<Npc*> npcs(kAgents);
    std::ranges::generate(npcs, [&] { return &pool.context(pool.spawn(tree, {})); });
    std::ranges::for_each(npcs, [&random](Npc* npc) { rerollSenses(*npc, random); });
    remote::Server server(pool);
    if (mode != "plain" && !server.listen({.port = 0, .patience = std::chrono::hours(1)}).empty()) {
        throw std::runtime_error("cannot listen on loopback");
    }
    remote::Client client({.port = server.port()});
    if (mode != "plain" && mode != "listening") {
        prepareLink(server, client, mode);
    }
    const auto step = [&] {
        server.poll();
        for (Npc* npc : npcs) {
            if (random.below(16) == 0) {
                rerollSenses(*npc, random);
            }
        }
        pool.tick(1.0 / 60);
    };
    step();
    countedTicks(step);
    std::uint64_t sum = 0;
    std::ranges::for_each(npcs, [&sum](const Npc* npc) { sum = Random::mix(sum + npc->checksum); });
    std::cout << "hash " << sum << '\n';
}

/// Prints the hash, which must not depend on the mode.
void runCounted(const std::string& name, const std::string& mode) {
    if (name == "pool") {
        runCountedInPool(mode);
        return;
    }
    const Subject subject = subjectNamed(name);
    if (mode == "plain") {
        sim::Simulation simulation(subject.setup, subject.programs, 1);
        simulation.step();
        countedTicks([&simulation] { simulation.step(); });
        std::cout << "hash " << simulation.hashText() << '\n';
        return;
    }
    sim::Session session(subject.setup, subject.programs, 1);
    if (mode != "listening") {
        session.watch(session.agents().at(session.agents().size() / 2).id);
    }
    if (mode == "all" || mode == "both") {
        session.setSurvey(debug::Survey::All);
    }
    if (mode == "breakpoint" || mode == "both") {
        const NodeInfo& root = subject.programs.begin()->second.nodes().front();
        session.setBreakpoints({{debug::Breakpoint::On::Halt, *root.file, root.source->id}});
    }
    session.step();
    countedTicks([&session] { session.step(); });
    std::cout << "hash " << session.simulation().hashText() << '\n';
}

std::string wordAfter(const std::string& text, const std::string& label) {
    const std::size_t start = text.find(label);
    if (start == std::string::npos) {
        throw std::runtime_error("valgrind is needed to count instructions; it printed: " + text);
    }
    return text.substr(start + label.size(), text.find('\n', start) - start - label.size());
}

Json countInstructions(const std::string& self, const std::string& name) {
    const std::string profile =
        std::filesystem::temp_directory_path() / ("copse-callgrind-" + std::to_string(getpid()));
    Json results;
    double plain = 0;
    std::string plainHash;
    for (const char* mode : {"plain", "listening", "watching", "all", "breakpoint", "both"}) {
        std::string command = "valgrind --tool=callgrind --toggle-collect='*countedTicks*' --callgrind-out-file='";
        command.append(profile).append("' '").append(self).append("' --count ").append(name).append(" ").append(mode);
        const std::string printed = outputOf(command + " 2>&1").value_or("nothing");
        std::filesystem::remove(profile);
        const double count = std::stod(wordAfter(printed, "Collected : "));
        if (plain == 0) {
            plain = count;
            plainHash = wordAfter(printed, "hash ");
            results.set("plain_per_tick", std::llround(count / kCountedTicks));
        } else if (wordAfter(printed, "hash ") == plainHash) {
            results.set(mode, std::round(count / plain * 1000) / 1000);
        } else {
            throw std::runtime_error("the debugger changed the run");
        }
    }
    return results;
}

/// Plays with one agent watched, then seeks at random.
Json playAndSeek(const std::string& name, sim::Tick minutes) {
    constexpr int kSeeks = 200;
    const Subject subject = subjectNamed(name);
    sim::Session session(subject.setup, subject.programs, 1);
    session.watch(session.agents().front().id);
    while (session.tick() < minutes * 60 * session.ticksPerSecond()) {
        session.step();
    }
    Random random(1);
    std::vector<double> times;
    for (int seek = 0; seek < kSeeks; ++seek) {
        const auto start = std::chrono::steady_clock::now();
        session.seek(random.below(static_cast<std::uint32_t>(session.lastTick())));
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return Json::object({{"seek_median_ms", std::round(times[kSeeks / 2] * 100) / 100},
                         {"seek_slowest_ms", std::round(times.back() * 100) / 100},
                         {"snapshots", session.timeline().snapshotCount()},
                         {"process_peak_mib", usage.ru_maxrss / 1024}});
}

int run(int argc, char** argv) {
    CLI::App app("Measures the debugger. Instruction counts need valgrind, and are given against a plain tick.");
    app.footer("Example: copse-debugger-bench --hour");
    bool hour = false;
    app.add_flag("--hour", hour, "Only play the horde for a simulated hour, which takes some minutes");
    std::vector<std::string> counted;
    app.add_option("--count", counted)->expected(2)->group("");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    const auto print = [](const char* title, const Json& figures) {
        std::cout << title << ": " << figures.dump() << '\n' << std::flush;
    };
    if (!counted.empty()) {
        runCounted(counted[0], counted[1]);
    } else if (hour) {
        print("horde, an hour", playAndSeek("horde", 60));
    } else {
        print("showcase, ten minutes", playAndSeek("skeleton", 10));
        print("guard, 10,000 agents", countInstructions(argv[0], "guard"));
        print("horde", countInstructions(argv[0], "horde"));
        print("guard in a pool, with the editor's link", countInstructions(argv[0], "pool"));
    }
    return 0;
}

} // namespace
} // namespace copse::bench

int main(int argc, char** argv) {
    try {
        return copse::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "copse-debugger-bench: " << error.what() << '\n';
        return 1;
    }
}
