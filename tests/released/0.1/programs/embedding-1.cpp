#include <copse/copse.h>
#include <iostream>

struct Sentry {
    double x = 0;
    bool seesEnemy = true;
};

int main() try {
    copse::Registry<Sentry> registry;
    registry.condition("SeesEnemy").onTick([](Sentry& self) { return self.seesEnemy; });

    auto flee = registry.action("Flee", "Runs from the nearest threat.");
    const auto speed = flee.input("speed", 1.0, {.min = 0});
    flee.onTick([=](Sentry& self, copse::Call call) {
        self.x -= call.get(speed) * call.dt();
        return copse::Status::Running;
    });

    const auto tree = copse::load("flee.bt.json", registry);
    if (!tree) {
        std::cerr << tree.problems;
        return 1;
    }
    Sentry sentry;
    copse::Agent agent(*tree, /*seed=*/1);
    for (int frame = 0; frame < 60; ++frame) {
        agent.tick(sentry, 1.0 / 60);
    }
    std::cout << "x = " << sentry.x << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
