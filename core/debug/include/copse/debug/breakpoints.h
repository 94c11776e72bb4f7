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
class BreakpointMatcher {
public:
    void set(std::vector<Breakpoint> breakpoints);

    [[nodiscard]] bool concernsNodes() const { return concernsNodes_; }
    [[nodiscard]] bool concernsKeys() const { return concernsKeys_; }

    /// Call before a tick or a halt, which `id` must outlast. Gives whether it needs tracing.
    bool begin(std::string_view id, const AgentBase& agent);
    /// By node of the current agent, the events that can be hits.
    [[nodiscard]] const EventMask* filter() const { return filter_; }
    void addFilterTo(EventMask* other) const;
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
    struct Resolved {
        std::size_t breakpoint = 0;
        std::uint32_t subject = 0; ///< A node or a key.
        std::optional<Condition> condition;
    };
    /// The breakpoints as they apply to one program.
    struct Table {
        Program program;
        std::uint64_t lastRound = 0;
        std::vector<Resolved> nodes{};
        std::vector<Resolved> keys{};
        std::vector<EventMask> filter{}; ///< By node.
    };

    void test(const TraceEvent& event) noexcept;
    const Table& tableFor(const Program& program);
    [[nodiscard]] bool appliesTo(const Resolved& resolved, std::string_view id) const;

    std::vector<Breakpoint> breakpoints_;
    bool concernsNodes_ = false;
    bool concernsKeys_ = false;
    std::list<Table> tables_;
    std::uint64_t round_ = 0;                                         ///< Counts the calls of `takeHit`.
    std::map<std::pair<std::string, std::size_t>, Value> keysBefore_; ///< By agent and breakpoint.
    std::vector<Hit> hits_;

    const Table* table_ = nullptr;
    const EventMask* filter_ = nullptr;
    const AgentBase* agent_ = nullptr;
    std::string_view id_;
};

} // namespace copse::debug
