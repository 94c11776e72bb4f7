#pragma once

#include <copse/call.h>
#include <copse/document.h>
#include <copse/node_type.h>
#include <copse/value.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace copse {

namespace detail {
struct Code;
}
class Group;

enum class Scope : std::uint8_t { Agent, Local, Param, Group };

[[nodiscard]] std::string_view nameOf(Scope scope);

/// A key's position in Program::keys.
using KeyIndex = std::uint32_t;

struct KeyInfo {
    std::string name;
    Type type;
    Scope scope = Scope::Agent;
    Value defaultValue;
    /// For a subtree's `local` or `param` key, the Subtree node that this copy belongs to.
    NodeIndex caller = kNoNode;
};

struct NodeInfo {
    const Node* source = nullptr;
    const NodeType* type = nullptr;
    const std::string* file = nullptr;
    NodeIndex parent = kNoNode;
    NodeIndex caller = kNoNode; ///< The Subtree node that brought this file in.
};

struct TraceEvent {
    enum class Kind : std::uint8_t { Failure, Success, Running, Start, Halt };

    Kind kind = Kind::Start;
    NodeIndex node = kNoNode;
    NodeIndex haltedBy = kNoNode; ///< For a halt: the ancestor that decided it, or kNoNode for the game.

    friend bool operator==(const TraceEvent&, const TraceEvent&) = default;
};

/// Hears what every node does, in order. Tracing changes nothing about the run.
class Tracer {
public:
    virtual ~Tracer() = default;
    virtual void onEvent(const TraceEvent& event) noexcept = 0;
};

struct TickOptions {
    /// Holds the `group` keys; it must have added this program. Without one, the agent is a group of its own.
    Group* group = nullptr;
    Tracer* tracer = nullptr;
};

/// A compiled tree: immutable, cheap to copy, and safe to share between threads.
///
/// An agent's whole state is `agentSize()` plain bytes, aligned to 8, which the game may keep and copy as it likes.
/// They are good only with the program that initialised them. Agent wraps the two together.
class Program {
public:
    explicit Program(std::shared_ptr<const detail::Code> code) : code_(std::move(code)) {}

    [[nodiscard]] std::size_t agentSize() const;
    void initAgent(std::byte* agent, std::uint64_t seed) const;

    [[nodiscard]] std::span<const NodeInfo> nodes() const;
    /// A node's id behind those of its callers: `callerId/nodeId`.
    [[nodiscard]] std::string nodePath(NodeIndex node) const;

    [[nodiscard]] std::span<const KeyInfo> keys() const;
    /// A key's name, behind the path of its caller if it is private to a subtree.
    [[nodiscard]] std::string keyPath(KeyIndex key) const;
    [[nodiscard]] std::optional<KeyIndex> findKey(std::string_view path) const;

    [[nodiscard]] Value get(const std::byte* agent, KeyIndex key, const Group* group = nullptr) const;
    /// Returns false, and changes nothing, if the value does not fit the key's type.
    bool set(std::byte* agent, KeyIndex key, const Value& value, Group* group = nullptr) const;

    /// The nodes that the last tick left running, parents first.
    [[nodiscard]] std::vector<NodeIndex> runningNodes(const std::byte* agent) const;

    friend bool operator==(const Program&, const Program&) = default;

protected:
    Status tickErased(std::byte* agent, void* context, Duration dt, TickOptions options) const;
    void haltErased(std::byte* agent, void* context, TickOptions options) const;

private:
    friend class Group;
    friend class ReloadBase;
    std::shared_ptr<const detail::Code> code_;
};

/// A Program whose game nodes take a `Context`.
template <class Context>
class Tree : public Program {
public:
    /// `program` must have been compiled against a Registry<Context>.
    explicit Tree(Program program) : Program(std::move(program)) {}

    /// Advances the agent's clock by `dt`, then ticks it once. Allocates nothing and takes no lock.
    Status tick(std::byte* agent, Context& context, Duration dt, TickOptions options = {}) const {
        return tickErased(agent, &context, dt, options);
    }

    /// Stops whatever is running. The next tick starts at the root.
    void halt(std::byte* agent, Context& context, TickOptions options = {}) const {
        haltErased(agent, &context, options);
    }
};

} // namespace copse
