#include "remote/test_game.h"

#include "support/text.h"

#include <thread>

namespace copse::test {
namespace {

Registry<Dog> dogNodes() {
    Registry<Dog> registry;
    auto eat = registry.action("Eat", "Eats for a while.");
    const auto bites = eat.input<std::int32_t>("bites", 3);
    const auto taken = eat.state<std::int32_t>("taken");
    eat.onHalt([](Dog& dog) { dog.log.emplace_back("halt"); });
    eat.onTick([=](Dog& dog, Call call) {
        dog.log.push_back(std::to_string(++call.state(taken)));
        return call.state(taken) < call.get(bites) ? Status::Running : Status::Success;
    });
    registry.action("Bark").onTick([](Dog& dog) { dog.log.emplace_back("bark"); });
    registry.onReport([](Dog& /*dog*/, const Report& /*report*/) {});
    return registry;
}

} // namespace

TestGame::TestGame(remote::ListenOptions options)
    : tree(*compileEdited(dogNodes())),
      rex(pool.spawn(tree, {}, {.name = "rex"})),
      fido(pool.spawn(tree, {}, {.name = "fido"})) {
    options.game = "Yard";
    options.port = options.port == remote::kDefaultPort ? 0 : options.port;
    if (const Problems problems = server.listen(options); !problems.empty()) {
        throw std::runtime_error(textOf(problems));
    }
}

Result<Program> TestGame::compileEdited(const RegistryBase& registry, const std::string& from, const std::string& to) {
    return compile("ai/dog.bt.json", registry, {[&](const std::string& path) {
                       std::string text = path == "ai/dog.bt.json"
                                              ? treeText(R"({"id": "day", "type": "ReactiveSelector", "children": [
                {"id": "peckish", "type": "Guard", "params": {"when": "hungry"}, "children": [
                  {"id": "meal", "type": "Subtree", "params": {"tree": "parts/meal.bt.json"}}]},
                {"id": "nap", "type": "Running"}]})",
                                                         R"("hungry": {"type": "bool"}, "weight": {"type": "float"})")
                                              : treeText(R"({"id": "courses", "type": "Sequence", "children": [
                {"id": "eat", "type": "Eat"}, {"id": "burp", "type": "Log", "params": {"message": "Burp"}}]})");
                       if (const std::size_t at = text.find(from); at != std::string::npos) {
                           text.replace(at, from.size(), to);
                       }
                       return Result<std::string>{text, {}};
                   }});
}

bool keepTrying(const std::function<bool()>& step) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (std::chrono::steady_clock::now() < deadline) {
        if (step()) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    return false;
}

} // namespace copse::test
