#pragma once

#include <copse/program.h>

#include <cstddef>
#include <memory>
#include <utility>

namespace copse {

namespace detail {
struct Correspondence;
}

/// The part of a Reload that does not depend on the game's context type.
class ReloadBase {
protected:
    ReloadBase(const Program& from, const Program& to);

    /// A restore gives `unfit`, the running nodes of the former tree that cannot go on for other reasons.
    Problems applyErased(std::byte* from, std::byte* to, void* context, TickOptions options,
                         const std::vector<NodeIndex>* unfit = nullptr) const;

private:
    std::shared_ptr<const detail::Correspondence> correspondence_;
};

/// Moves agents from one version of a tree to another, and keeps as much of their state as still means something.
/// It matches the two once, by node id, and can then move any number of agents on any threads.
template <class Context>
class Reload : public ReloadBase {
public:
    Reload(Tree<Context> from, Tree<Context> to) : ReloadBase(from, to), from_(std::move(from)), to_(std::move(to)) {}

    [[nodiscard]] const Tree<Context>& from() const { return from_; }
    [[nodiscard]] const Tree<Context>& to() const { return to_; }

    /// Call between ticks. It halts what cannot go on in `fromAgent`, whose bytes are then spent, and fills `toAgent`.
    /// A tracer hears those halts with the former tree's node indices. Call Group::replace first for a group.
    /// Gives a warning for each value that is lost.
    Problems apply(std::byte* fromAgent, std::byte* toAgent, Context& context, TickOptions options = {}) const {
        return applyErased(fromAgent, toAgent, &context, options);
    }

private:
    Tree<Context> from_;
    Tree<Context> to_;
};

} // namespace copse
