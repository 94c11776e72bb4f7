#pragma once

#include <copse/agent.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace copse::editor {

enum class Mark : std::uint8_t { None, Running, Success, Failure, Halted };

/// What to show on a node. A strength goes from 1, for the latest tick, down to 0.
struct Glow {
    Mark mark = Mark::None;
    double strength = 0;
    /// A different result shortly before, which would otherwise have gone by too fast to see.
    Mark earlier = Mark::None;
    double earlierStrength = 0;

    friend bool operator==(const Glow&, const Glow&) = default;
};

/// What each node of the watched agent did lately.
class Activity final : public Tracer {
public:
    /// Starts over on an agent, or on none. Its running nodes show at once.
    void follow(const AgentBase* agent);

    /// Call before each tick. `seconds` is how much older it makes earlier results look.
    void beginTick(double seconds);
    void onEvent(const TraceEvent& event) noexcept override;

    /// Null if no agent is followed.
    [[nodiscard]] const Program* program() const { return program_ ? &*program_ : nullptr; }
    [[nodiscard]] Glow glowOf(NodeIndex node) const;

private:
    struct Sighting {
        Mark mark = Mark::None;
        std::int64_t tick = 0;
        double time = 0;
    };
    struct History {
        Sighting latest;
        Sighting earlier;
    };

    [[nodiscard]] double strengthOf(const Sighting& sighting) const;

    std::optional<Program> program_;
    std::vector<History> histories_;
    std::int64_t tick_ = 0;
    double time_ = 0;
};

} // namespace copse::editor
