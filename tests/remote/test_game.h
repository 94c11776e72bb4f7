#pragma once

#include <copse/copse.h>
#include <copse/remote/client.h>
#include <copse/remote/server.h>

namespace copse::test {

struct Dog {
    std::vector<std::string> log;
};

/// A tiny game that listens on loopback, and is ticked by hand. Its dogs `rex` and `fido` nap until they are `hungry`,
/// and then eat, in a subtree.
class TestGame {
public:
    explicit TestGame(remote::ListenOptions options = {});

    Tree<Dog> tree;
    Pool<Dog> pool;
    AgentId rex;
    AgentId fido;
    remote::Server server{pool};

    /// The dogs' tree with some text replaced.
    [[nodiscard]] static Result<Program> compileEdited(const RegistryBase& registry, const std::string& from = {},
                                                       const std::string& to = {});
};

/// Does a step again and again until it gives true, or until that would mean that the test has hung.
[[nodiscard]] bool keepTrying(const std::function<bool()>& step);

} // namespace copse::test
