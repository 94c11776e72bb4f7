#include <copse/copse.h>

#include <cstdio>

int main() { // NOLINT(bugprone-exception-escape): it is built without exceptions
    copse::Registry<double> registry;
    auto flee = registry.action("Flee");
    const auto speed = flee.input("speed", 1.0F);
    flee.onTick([speed](double& x, copse::Call call) {
        x -= call.get(speed) * call.dt();
        return copse::Status::Running;
    });
    const auto tree = copse::loadBytes(
        R"({"copse": 1, "root": {"type": "Flee", "params": {"speed": {"expr": "1.5 * 2"}}}})", registry);
    if (!tree) {
        return 1;
    }
    copse::Pool<double> pool;
    const copse::AgentId agent = pool.spawn(*tree, 0);
    pool.tick(1);
    std::printf("x = %g\n", pool.context(agent));
}
