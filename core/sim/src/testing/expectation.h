#pragma once

#include <copse/load/document.h>
#include <copse/sim/batch.h>

#include <array>

namespace copse::sim {

/// How a scenario names each kind of TraceEvent.
inline constexpr std::array<std::string_view, 5> kNodeResults{"failed", "succeeded", "running", "started", "halted"};

/// One item of a scenario's `expect`.
struct Expectation {
    enum class Kind : std::uint8_t { Event, Node, Always, Never, Eventually, Metric };
    enum class Statistic : std::uint8_t { Mean, Min, Max };

    Kind kind = Kind::Event;
    std::string subject; ///< An event's type, a node's path, an expression or a metric's name.
    std::string title{};
    Place place{};
    std::string agent{}; ///< An id or a role; empty for all.
    Json with{};         ///< Fields that an event must have.
    TraceEvent::Kind result = TraceEvent::Kind::Success;
    Statistic statistic = Statistic::Mean;
    std::int64_t from = 1;
    std::int64_t by = 0;
    std::optional<double> atLeast{};
    std::optional<double> atMost{};
    Seeds seeds{};

    /// "the event "eaten"", "the node "eat" halted" and so on.
    [[nodiscard]] std::string subjectText() const;
    /// "at least 2", "from 1 to 3" and so on.
    [[nodiscard]] std::string boundsText() const;
    /// "by tick 9", "in ticks 5 to 9" or "on tick 9".
    [[nodiscard]] std::string spanText() const;
    [[nodiscard]] bool isCount() const { return kind == Kind::Event || kind == Kind::Node; }
};

/// The result counts only if the sink got no error.
[[nodiscard]] std::vector<Expectation> readExpectations(const Setup& setup, ProblemSink& sink);

/// With at most six digits, whatever the locale.
[[nodiscard]] std::string numberText(double number);

} // namespace copse::sim
