#pragma once

#include <copse/debug/condition.h>
#include <copse/debug/trace.h>

#include <list>
#include <map>
#include <span>

namespace copse::debug {

struct Breakpoint {
    enum class On : std::uint8_t { Start, Success, Failure, Halt, Change };

    On on = On::Start;
    std::string file;    ///< Of the node. It stops in every use of that file.
    std::string subject; ///< A node's id or, for Change, a key's path.
    /// Tested as it happens; for a key, after the tick. One that cannot be compiled counts as true.
    std::string condition{};
    std::string agent{}; ///< Empty for any.
    bool enabled = true;

    friend bool operator==(const Breakpoint&, const Breakpoint&) = default;
};

struct Hit {
    std::size_t breakpoint = 0;
    std::string agent;
    std::string node; ///< Its path; empty for a key.
};

/// Why a breakpoint cannot work as meant with a program; nothing if it can.
[[nodiscard]] std::optional<std::string> problemOf(const Breakpoint& breakpoint, const Program& program);

/// Tests breakpoints against ticks.
class Tripwires {
public:
    void set(std::vector<Breakpoint> breakpoints);

    [[nodiscard]] bool concernsNodes() const { return concernsNodes_; }
    [[nodiscard]] bool concernsKeys() const { return concernsKeys_; }

    /// Call before a tick or a halt, which `id` must outlast. Gives whether it needs tracing.
    bool begin(std::string_view id, const AgentBase& agent);
    /// By node of the agent in hand, the events that can be hits.
    [[nodiscard]] const EventMask* filter() const { return filter_; }
    void addWiresTo(EventMask* other) const;
    void onEvent(const TraceEvent& event) noexcept {
        if ((filter_[event.node] & maskOf(event.kind)) != 0) [[unlikely]] {
            test(event);
        }
    }

    // Call these for every agent before and after the world's tick, so that the game's own writes count too.
    void noteKeys(std::string_view id, const AgentBase& agent);
    void compareKeys(std::string_view id, const AgentBase& agent);

    /// The first hit since the last call; or the first of `preferred`, if that agent had one.
    [[nodiscard]] std::optional<Hit> takeHit(std::string_view preferred);

private:
    struct Wire {
        std::size_t breakpoint = 0;
        std::uint32_t subject = 0; ///< A node or a key.
        std::optional<Condition> condition;
    };
    /// The breakpoints as they apply to one program.
    struct Wiring {
        Program program;
        std::uint64_t lastRound = 0;
        std::vector<Wire> nodes{};
        std::vector<Wire> keys{};
        std::vector<EventMask> filter{}; ///< By node.
    };

    void test(const TraceEvent& event) noexcept;
    const Wiring& wiringFor(const Program& program);
    [[nodiscard]] bool appliesTo(const Wire& wire, std::string_view id) const;

    std::vector<Breakpoint> breakpoints_;
    bool concernsNodes_ = false;
    bool concernsKeys_ = false;
    std::list<Wiring> wirings_;
    std::uint64_t round_ = 0;                                         ///< Counts the calls of `takeHit`.
    std::map<std::pair<std::string, std::size_t>, Value> keysBefore_; ///< By agent and breakpoint.
    std::vector<Hit> hits_;

    const Wiring* wiring_ = nullptr;
    const EventMask* filter_ = nullptr;
    const AgentBase* agent_ = nullptr;
    std::string_view id_;
};

} // namespace copse::debug
