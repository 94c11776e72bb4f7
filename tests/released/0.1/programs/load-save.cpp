#include <copse/copse.h>
#include <iostream>

struct Sentry {
    int steps = 0;
};

copse::Registry<Sentry> nodes() {
    copse::Registry<Sentry> registry;
    registry.condition("SeesIntruder").onTick([](Sentry& self) { return self.steps < 0; }).input("range", 4.0);
    registry.action("Chase").onTick([](Sentry&) {}).input("speed", 4.0);
    auto walk = registry.action("WalkTo");
    const auto place = walk.required<copse::Vec2>("place");
    const auto steps = walk.state<std::int32_t>("steps");
    walk.onTick([=](Sentry&, copse::Call call) {
        std::cout << call.now() << ": step " << ++call.state(steps) << " to " << call.get(place).x << '\n';
        return call.state(steps) < 4 ? copse::Status::Running : copse::Status::Success;
    });
    return registry;
}

// With an argument, it writes the save that it otherwise reads.
int main(int argc, char**) {
    copse::Pool<Sentry> pool;
    const copse::AgentId id = pool.spawn(*copse::load("sentry.export.json", nodes()), {}, {.every = 2});
    if (argc == 1) {
        std::cerr << pool.restore(id, *copse::SaveReader::read(*copse::readFile("sentry.save.json")), "west");
    }
    for (int frame = 0; frame < (argc == 1 ? 16 : 3); ++frame) {
        pool.tick(0.25);
    }
    if (argc > 1) {
        copse::SaveWriter out;
        pool.save(id, out, "west");
        std::cerr << copse::writeFile("sentry.save.json", out.text());
    }
}
