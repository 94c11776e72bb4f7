#pragma once

#include <copse/sim/session.h>

namespace copse::test {

/// The text of a tree in a short form: `Selector(Guard{"when": "n > 0"}(a) b?)`. A letter is an action, and with `?` a
/// condition. A parent's id is its type. `a*2` has a weight. It has the keys `n`, `on` and `at`.
std::string shortTree(const std::string& shape);

/// Such a tree in the sandbox, under the debugger.
class Sandboxed {
public:
    explicit Sandboxed(const std::string& shape);

    /// Does what the words say: `a:S` sets a leaf's result, `n=3` pokes, `a!S` forces and `a!` lets go, and a number
    /// runs that many ticks.
    void play(const std::string& words);
    void edit(const std::string& shape);

    [[nodiscard]] const Program& program() const;
    [[nodiscard]] NodeIndex node(const std::string& id) const;
    [[nodiscard]] std::string why(const std::string& id) const;

    sim::Session session;
};

} // namespace copse::test
