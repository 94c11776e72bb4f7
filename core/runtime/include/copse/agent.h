#pragma once

#include <copse/detail/block.h>
#include <copse/program.h>
#include <copse/reload.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace copse {

namespace detail {
struct GroupAccess;
}

/// The `group` keys that some agents share, matched by name, so that agents with different trees can share them too.
/// A copy is a snapshot. One group ticks on one thread.
class Group {
public:
    /// Makes room for a program's group keys. Fails, changing nothing, if one has another type here already.
    [[nodiscard]] Problems add(const Program& program);

    [[nodiscard]] std::optional<Value> get(std::string_view key) const;
    bool set(std::string_view key, const Value& value);

    /// Call once a frame, after every member has ticked.
    void clearTriggers();
    /// Whether a trigger is true in this frame.
    [[nodiscard]] bool hasTrigger() const;

private:
    friend struct detail::GroupAccess;

    struct Key {
        std::string name;
        Type type;
        std::uint32_t offset = 0;
    };
    struct Member {
        const detail::Code* code = nullptr;
        std::weak_ptr<const detail::Code> life; ///< Weak, or two groups would each keep a reloaded tree for the other.
        std::vector<std::uint32_t> offsets;     ///< Where each of the program's group keys lies in `block_`.
    };

    [[nodiscard]] const Key* find(std::string_view name) const;
    [[nodiscard]] const std::uint32_t* offsetsFor(const detail::Code& code) const;

    std::vector<Key> keys_;
    std::vector<Member> members_;
    std::vector<std::byte> block_;
};

/// The part of an Agent that does not depend on the game's context type: all that a debugger needs.
class AgentBase {
public:
    virtual ~AgentBase() = default;

    [[nodiscard]] virtual const Program& program() const = 0;

    /// The whole state: node state, blackboard, clock and generator.
    [[nodiscard]] virtual std::span<const std::byte> bytes() const = 0;

    /// An index that its tree does not have is a misuse: std::out_of_range.
    [[nodiscard]] Value get(KeyIndex key) const { return program().get(bytes().data(), key, group_); }
    [[nodiscard]] std::optional<Value> get(std::string_view key) const;

    /// These return false, and change nothing, for an unknown key or a value that does not fit its type.
    bool set(KeyIndex key, const Value& value) { return program().set(block(), key, value, group_); }
    bool set(std::string_view key, const Value& value);

    [[nodiscard]] std::vector<NodeIndex> runningNodes() const { return program().runningNodes(bytes().data()); }

protected:
    explicit AgentBase(Group* group = nullptr) : group_(group) {}
    AgentBase(const AgentBase&) = default;
    AgentBase(AgentBase&&) noexcept = default;
    AgentBase& operator=(const AgentBase&) = default;
    AgentBase& operator=(AgentBase&&) noexcept = default;

    [[nodiscard]] virtual std::byte* block() = 0;
    void checkRuns(const Program& reloaded) const;
    [[nodiscard]] Group* group() const { return group_; }
    /// Shares this agent's `group` keys. The group must outlive the agent and its copies.
    [[nodiscard]] Problems join(Group& group);

private:
    friend class SaveReader;

    Group* group_;
};

/// One character's run of a tree. A copy continues exactly as the original would.
/// Destroying an agent runs no hooks: halt it first if its actions have to clean up.
template <class Context>
class Agent final : public AgentBase {
public:
    /// Its state, and that of agents constructed from it, lies in `memory`, which must outlive them.
    explicit Agent(const Tree<Context>& tree, std::uint64_t seed = 0,
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : block_(tree.agentSize(), memory), tree_(tree) {
        tree.initAgent(block_.data(), seed);
    }

    using AgentBase::join;

    Status tick(Context& context, Duration dt, Tracer* tracer = nullptr) {
        return tree_.tick(block(), context, dt, {group(), tracer});
    }

    void halt(Context& context, Tracer* tracer = nullptr) { tree_.halt(block(), context, {group(), tracer}); }

    /// Moves to another version of its tree, between ticks. It fails, changing nothing, if its group has one of the new
    /// tree's keys with another type. A `change` that starts from some other tree is a misuse: std::invalid_argument.
    Problems reload(const Reload<Context>& change, Context& context, Tracer* tracer = nullptr) {
        checkRuns(change.from());
        Problems problems = group() != nullptr ? group()->add(change.to()) : Problems();
        if (problems.empty()) {
            detail::Block later(change.to().agentSize(), block_.memory());
            change.apply(block(), later.data(), context, {group(), tracer});
            block_ = std::move(later);
            tree_ = change.to();
        }
        return problems;
    }

    [[nodiscard]] const Tree<Context>& tree() const { return tree_; }
    [[nodiscard]] const Program& program() const override { return tree_; }
    [[nodiscard]] std::span<const std::byte> bytes() const override { return {block_.data(), block_.size()}; }

private:
    [[nodiscard]] std::byte* block() override { return block_.data(); }

    detail::Block block_;
    Tree<Context> tree_;
};

} // namespace copse
