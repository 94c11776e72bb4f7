// Counts the instructions that the debugger adds to a tick. Prints JSON for copse-bench.

#include "leaves.h"
#include "report.h"
#include "subject.h"
#include "workloads.h"

#include <copse/load/document.h>
#include <copse/remote/client.h>
#include <copse/remote/server.h>
#include <copse/sim/session.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <iostream>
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
    [[nodiscard]] std::uint64_t hash() const override { return checksumOf(npcs_); }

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

/// `guard`, or a scenario of the skeleton world.
Subject subjectNamed(const std::string& name) {
    if (name != "guard") {
        return sampleScenario("skeleton", name);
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
    client.setTraceLevel(mode == "all" || mode == "both" ? debug::TraceLevel::All : debug::TraceLevel::Watched);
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
    // The link reports on the crowd five times a second. Callgrind slows the ticks, so this keeps to one in twelve.
    const int ticksInPoll = mode == "listening" || mode == "watching" ? 1 : 12;
    int ticks = 0;
    const auto step = [&] {
        if (ticks++ % ticksInPoll == 0) {
            server.poll();
        }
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
    std::cout << "agents " << kAgents << "\nhash " << sum << '\n';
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
        std::cout << "agents " << simulation.world().agents().size() << "\nhash " << simulation.hashText() << '\n';
        return;
    }
    sim::Session session(subject.setup, subject.programs, 1);
    if (mode != "listening") {
        session.watch(session.agents().at(session.agents().size() / 2).id);
    }
    if (mode == "all" || mode == "both") {
        session.setTraceLevel(debug::TraceLevel::All);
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
        command.append(profile).append("' '").append(self).append("' ").append(name).append(" ").append(mode);
        const std::string printed = outputOf(command + " 2>&1").value_or("nothing");
        std::filesystem::remove(profile);
        const double count = std::stod(wordAfter(printed, "Collected : "));
        if (plain == 0) {
            plain = count;
            plainHash = wordAfter(printed, "hash ");
            results.set("plain", std::llround(count / kCountedTicks / std::stod(wordAfter(printed, "agents "))));
        } else if (wordAfter(printed, "hash ") == plainHash) {
            results.set(mode, rounded(count / plain, 3));
        } else {
            throw std::runtime_error("the debugger changed the run");
        }
    }
    return results;
}

/// With no arguments, counts everything. Valgrind runs it with a subject and a mode.
void run(const std::vector<std::string>& arguments) {
    if (arguments.size() == 3) {
        runCounted(arguments[1], arguments[2]);
        return;
    }
    Json results;
    for (const char* subject : {"guard", "horde", "pool"}) {
        results.set(subject, countInstructions(arguments[0], subject));
    }
    std::cout << results.dump() << '\n';
}

} // namespace
} // namespace copse::bench

int main(int argc, char** argv) {
    try {
        copse::bench::run({argv, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "copse-debugger-bench: " << error.what() << '\n';
        return 1;
    }
}
