#include <copse/sim/state_hash.h>
#include <copse/sim/world.h>

#include <utility>

namespace copse::released_snail {
namespace {

struct Snail {
    double x = 0.5;
    Json::Array events;
};

class Garden final : public sim::World {
public:
    Garden(const Program& program, std::uint64_t seed) : agent_(Tree<Snail>(program), seed), seed_(seed) {}

    [[nodiscard]] std::unique_ptr<World> clone() const override { return std::make_unique<Garden>(*this); }
    [[nodiscard]] std::size_t memoryUse() const override { return sizeof(*this) + sim::heapUse(agent_.bytes()); }
    void apply(const Json& command) override { snail_.x = command["x"].number(); }
    void step() override { agent_.tick(snail_, 1.0 / 60, tracerFor("snail", agent_)); }

    void setTree(std::string_view /*role*/, const Program& program) override {
        agent_.halt(snail_, tracerFor("snail", agent_));
        agent_ = Agent(Tree<Snail>(program), seed_);
    }

    [[nodiscard]] std::uint64_t hash() const override {
        sim::StateHash hash;
        hash.add(snail_.x, agent_);
        return hash.value();
    }

    void describe(Json& state) const override {
        state.set("entities", Json::array({Json::object({{"id", "snail"}, {"kind", "snail"}, {"x", snail_.x}, {"y", 1}})}));
    }

    [[nodiscard]] std::vector<sim::AgentEntry> agents() const override { return {{"snail", "snail", &agent_}}; }
    [[nodiscard]] const AgentBase* agent(std::string_view id) const override { return id == "snail" ? &agent_ : nullptr; }
    [[nodiscard]] Json::Array takeEvents() override { return std::exchange(snail_.events, {}); }
    [[nodiscard]] Vec2 size() const override { return {10, 2}; }
    void draw(sim::DrawList& list, const sim::View& /*view*/) const override { list.disc({snail_.x, 1}, 0.4, {0xc9a36b}); }

private:
    Snail snail_;
    Agent<Snail> agent_;
    std::uint64_t seed_;
};

} // namespace

sim::WorldType worldType() {
    auto registry = std::make_shared<Registry<Snail>>();
    registry->action("Crawl", "Moves a little to the right.").onTick([](Snail& self) { self.x += 1.0 / 64; });
    registry->onReport([](Snail& self, const Report& report) { self.events.push_back(sim::eventFor("snail", report)); });

    sim::WorldType type;
    type.name = "snail";
    type.roles = {{"snail", "snail.bt.json"}};
    type.registry = registry;
    type.tools = {{"Put", Json::object({{"do", "place"}})}};
    type.create = [](const sim::Scenario&, const sim::Programs& programs, std::uint64_t seed, ProblemSink&) {
        return std::make_unique<Garden>(programs.at("snail"), seed);
    };
    return type;
}

} // namespace copse::released_snail
