#pragma once

#include <copse/debug/trace.h>

#include <array>
#include <chrono>
#include <list>
#include <unordered_map>

namespace copse::debug {

/// An agent that cannot make up its mind: on most of its latest ticks, a running action was halted.
struct Dither {
    NodeIndex halted = kNoNode;
    NodeIndex instead = kNoNode; ///< What ran in its place: the same node, if it was started again.
    NodeIndex decider = kNoNode;
};

struct NodeTally {
    std::array<std::uint64_t, 5> events{}; ///< By TraceEvent::Kind.
    /// Spent in a leaf, and on the way to it from the leaf before.
    std::chrono::nanoseconds time{};

    [[nodiscard]] std::uint64_t count(TraceEvent::Kind kind) const { return events[static_cast<std::size_t>(kind)]; }
};

/// What all agents are doing, and what their nodes have done.
class Crowd final : public Tracer {
public:
    /// Call before an agent's tick or halt, but not between two ticks of the world.
    void begin(std::string_view id, const AgentBase& agent);
    /// Call for an agent that is there but has no turn on this tick. It goes on doing what it did.
    void keep(const std::string& id);
    /// Call after each tick of the world.
    void finishTick();
    void clear();
    void clearTallies();
    /// Timing reads the clock after every leaf.
    void setTiming(bool timing);

    void onEvent(const TraceEvent& event) noexcept override {
        ++tallies_[event.node].events[static_cast<std::size_t>(event.kind)];
        if (((newsworthy_[event.node] >> static_cast<unsigned>(event.kind)) & 1U) != 0) {
            noteResult(event);
        }
    }

    struct Report {
        const Program* program = nullptr; ///< Null if the agent had no traced turn on the last tick.
        /// The deepest nodes that it left running, or else the game's actions that succeeded.
        std::vector<NodeIndex> doing{};
        std::optional<Dither> dither{};
    };
    [[nodiscard]] Report reportOn(const std::string& id) const;

    struct Census {
        Program program;
        std::vector<NodeTally> tallies; ///< By node.
    };
    /// One for each tree that ran on the last tick.
    [[nodiscard]] std::vector<const Census*> censuses() const;
    void restoreTallies(const std::vector<Census>& earlier);
    // For a crowd that is surveyed in another process.
    void setCensus(Census census);
    /// The report must have a program.
    void setReport(const std::string& id, const Report& report);

    /// For each node, how many agents were doing it or something below it.
    [[nodiscard]] std::vector<std::uint32_t> headcounts(const Program& program) const;

private:
    enum class Part : std::uint8_t { Parent, GameAction, OtherLeaf };

    struct Troop : Census {
        std::vector<Part> parts;
        std::vector<std::uint8_t>
            newsworthy{}; ///< By node, a bit for each kind of event that needs more than counting.
        Tick lastTick = 0;
    };
    struct Member {
        std::string id;
        Troop* troop = nullptr;
        Tick lastTick = -1;
        std::vector<NodeIndex> running{};
        std::vector<NodeIndex> succeeded{};
        std::uint16_t recentHalts = 0; ///< A bit for each tick, the latest lowest.
        Dither latestHalt{};

        [[nodiscard]] const std::vector<NodeIndex>& doing() const { return running.empty() ? succeeded : running; }
    };

    Troop& troopOf(const Program& program);
    void sortOutNews(Troop& troop) const;
    Member& memberNamed(std::string_view id);
    void noteResult(const TraceEvent& event) noexcept;
    void dropAbsent();

    std::list<Troop> troops_;
    std::vector<Member> members_; ///< Mostly in the order that they tick.
    std::unordered_map<std::string, std::size_t> positions_;
    std::size_t next_ = 0;
    std::size_t presentCount_ = 0;
    Tick ticksFinished_ = 0;
    bool isTiming_ = false;

    Troop* troop_ = nullptr;
    NodeTally* tallies_ = nullptr;
    const std::uint8_t* newsworthy_ = nullptr;
    Member* member_ = nullptr;
    std::chrono::steady_clock::time_point lastReading_;
};

} // namespace copse::debug
