#pragma once

#include <copse/detail/cell.h>
#include <copse/detail/chain.h>
#include <copse/random.h>
#include <copse/status.h>
#include <copse/value.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace copse {

/// A node's position in its Program: parents before children, subtrees expanded.
using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kNoNode = 0xffff'ffff;

/// Game time, in whole units that divide every common frame rate, so that waits never drift.
class Duration {
public:
    static constexpr std::int64_t kUnitsPerSecond = 705'600'000;
    static constexpr double kMaxSeconds = 1e9;

    /// Negative time and NaN count as none.
    constexpr Duration(double seconds = 0) {
        if (seconds > 0) {
            const double units = (seconds < kMaxSeconds ? seconds : kMaxSeconds) * kUnitsPerSecond;
            units_ = (static_cast<std::int64_t>(units * 2) + 1) / 2;
        }
    }

    [[nodiscard]] static constexpr Duration ofUnits(std::int64_t units) {
        Duration duration;
        duration.units_ = units > 0 ? units : 0;
        return duration;
    }

    [[nodiscard]] constexpr std::int64_t units() const { return units_; }
    [[nodiscard]] constexpr double seconds() const { return static_cast<double>(units_) / kUnitsPerSecond; }

private:
    std::int64_t units_ = 0;
};

// Handles that a node type hands out as it is declared. Each is good only in that type's own hooks.
// Unless NDEBUG is defined, using it in another's is a misuse: std::logic_error.

template <class T>
struct Input {
    std::uint32_t index = 0;
    std::uint32_t owner = 0;
};

/// Can be read as well as written.
template <class T>
struct Output : Input<T> {};

template <class T>
struct State {
    std::uint32_t offset = 0;
    std::uint32_t owner = 0;
};

namespace detail {
struct CallAccess;
} // namespace detail

/// What a game's node can ask of the tree while one of its hooks runs. Two pointers: pass it by value, never keep it.
class Call {
public:
    /// Internal.
    Call(detail::Chain& chain, const detail::OpHead& op) : chain_(&chain), op_(&op) {}

    /// The parameter's value now. If its expression fails, this gives the default and the node fails afterwards.
    template <class T>
    [[nodiscard]] T get(Input<T> param) const {
        checkInDebug(param.owner);
        if (const detail::Operand& operand = op_->operands[param.index]; operand.isFixed()) [[likely]] {
            return operand.constant.as<T>();
        }
        detail::Cell scratch; // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read
        return detail::valueAt<T>(read(*this, param.index, scratch));
    }

    /// Whether the tree gives this parameter, or its type has a default for it.
    template <class T>
    [[nodiscard]] bool has(Input<T> param) const {
        checkInDebug(param.owner);
        return isGiven(param.index);
    }

    /// Writes the key that the tree bound to this output, if it bound one.
    template <class T>
    void set(Output<T> param, std::type_identity_t<T> value) const {
        checkInDebug(param.owner);
        write(*this, param.index, &value);
    }

    /// This agent's copy of a state field. It is zero whenever the node starts.
    template <class T>
    [[nodiscard]] T& state(State<T> field) const {
        checkInDebug(field.owner);
        return *static_cast<T*>(stateAt(field.offset));
    }

    /// Seconds that this tick covers.
    [[nodiscard]] double dt() const;
    /// Seconds on the agent's clock.
    [[nodiscard]] double now() const;
    /// The agent's own generator.
    [[nodiscard]] Random& random() const;
    [[nodiscard]] NodeIndex node() const;
    /// `callerId/nodeId`
    [[nodiscard]] std::string nodePath() const;

    /// Reports an error at this node, and gives Failure to return.
    [[nodiscard]] Status fail(std::string_view message) const;

    // For decorators and composites. When one ends, the runtime halts the children that it left running.

    [[nodiscard]] std::size_t childCount() const;
    /// Each child can be ticked once a tick, from the tick hook. Breaking that rule fails this node.
    [[nodiscard]] Status tickChild(std::size_t child = 0) const;
    void haltChild(std::size_t child = 0) const;
    [[nodiscard]] bool isChildRunning(std::size_t child = 0) const;
    [[nodiscard]] double childWeight(std::size_t child) const;

private:
    friend struct detail::CallAccess;

    void checkInDebug([[maybe_unused]] std::uint32_t owner) const {
#ifndef NDEBUG
        checkHandle(owner);
#endif
    }
    void checkHandle(std::uint32_t owner) const;

    // These take the call by value, so that a hook can keep it in registers.
    static const void* read(Call call, std::uint32_t param, detail::Cell& scratch);
    static void write(Call call, std::uint32_t param, const void* value);
    [[nodiscard]] bool isGiven(std::uint32_t param) const;
    [[nodiscard]] void* stateAt(std::uint32_t offset) const { return chain_->agent + op_->state + offset; }

    detail::Chain* chain_;
    const detail::OpHead* op_;
};

} // namespace copse
