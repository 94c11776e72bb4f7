#include <copse/copse.h>
#include <iostream>

struct Miner {};

int main() try {
    copse::Registry<Miner> registry;
    auto dig = registry.action("Dig");
    dig.onTick([depth = dig.state<std::int32_t>("depth")](Miner& /*self*/, copse::Call call) {
        std::cout << "depth " << ++call.state(depth) << '\n';
        return copse::Status::Running;
    });

    Miner miner;
    copse::Agent agent(*copse::loadBytes(R"({"copse": 1, "root": {"id": "shift", "type": "Sequence", "children": [
        {"id": "dig", "type": "Dig"}]}})", registry));
    agent.tick(miner, 0.1);
    const std::string saved = copse::save(agent);
    std::cout << saved.substr(saved.find("\"checksum\""), 20) << "...\n";

    // A later version of the game has put a rest in front.
    copse::Agent loaded(*copse::loadBytes(R"({"copse": 1, "root": {"id": "shift", "type": "Sequence", "children": [
        {"id": "rest", "type": "Wait", "params": {"seconds": 9}}, {"id": "dig", "type": "Dig"}]}})", registry));
    std::cerr << copse::restore(saved, loaded, miner);
    loaded.tick(miner, 0.1);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
