#pragma once

#include <copse/detail/enum_names.h>
#include <copse/detail/starters.h>
#include <copse/node_definition.h>

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace copse {

/// A Log node's text, or a run-time error. Its string views are valid only during the handler.
struct Report {
    /// Whether it comes from a Log node, or from an error.
    enum class Kind : std::uint8_t { Log, Error };

    Kind kind = Kind::Log;
    NodeIndex node = kNoNode;
    std::string_view file;
    Place place;
    std::string_view nodeId;
    std::string_view message;

    /// The report as one line: `file:line:column: error: node "id": message`.
    [[nodiscard]] std::string text() const;
};

/// The part of a Registry that does not depend on the game's context type.
class RegistryBase {
public:
    using ReportHandler = std::function<void(void* context, const Report&)>; ///< Internal.

    /// Internal: null if there is no such type.
    [[nodiscard]] const NodeDefinition* find(std::string_view name) const;
    /// Internal: the type that has this among its earlier names.
    [[nodiscard]] const NodeDefinition* findRenamed(std::string_view formerName) const;
    /// Internal: null if there is none.
    [[nodiscard]] const NodeDefinition* standInFor(NodeKind kind) const;
    /// Describes every type that has been declared. Give these to `writeNodeFile`, and designers can work without
    /// building the game.
    [[nodiscard]] std::vector<NodeType> nodeTypes() const;
    /// Internal.
    [[nodiscard]] const ReportHandler& reportHandler() const { return reportHandler_; }

    /// Internal: copies of the registry share it, and so do the trees that it loads.
    [[nodiscard]] std::uint32_t id() const { return id_; }
    /// Internal: why `add` would be a misuse; empty if it would not.
    [[nodiscard]] std::string problemWithName(std::string_view name) const;
    /// Internal: `add`, `addStandIn` and `setReportHandler` are for bindings and tools, which learn of types as they
    /// run.
    NodeDefinition& add(std::string name, NodeKind kind, std::string description);
    NodeDefinition& addStandIn(NodeKind kind);
    void setReportHandler(ReportHandler handler) { reportHandler_ = std::move(handler); }

private:
    static std::uint32_t newId();

    std::uint32_t id_ = newId();
    // Builders point into these.
    std::list<NodeDefinition> definitions_;
    std::list<NodeDefinition> standIns_; // One for each kind, at most.
    ReportHandler reportHandler_;
};

namespace detail {

template <class T>
inline constexpr bool kIsText = std::is_convertible_v<T, std::string_view> && !std::is_null_pointer_v<T>;

/// The type that a hook reads, for a parameter whose default is a `T`.
template <class T>
using ParamOf = std::conditional_t<std::is_same_v<T, float>, double, std::conditional_t<kIsText<T>, Name, T>>;

/// Whether a blackboard can hold it.
template <class T>
inline constexpr bool kIsValue = kIsPlain<T> || BoundCompound<T>;

/// The double that is written as the float is, so that 0.1F shows as 0.1 in the editor.
double widen(float number);
/// Does the same for bounds that were floats, so that a default can equal its bound.
ParamOptions widenBounds(ParamOptions options);

/// The type of a C++ enum, from what `enumNamesOf` gives. A value that it lacks has an empty name.
Type enumTypeOf(std::string_view names);

// For a type that is no value, this compiles, so that the builder's static_assert is the only error.

template <class T>
Value toValue([[maybe_unused]] const T& value) {
    if constexpr (!kIsValue<ParamOf<T>>) {
        return {};
    } else if constexpr (BoundCompound<T>) {
        return valueAt(Encoded(value).bytes.data(), typeOf<T>());
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<std::int32_t>(value);
    } else if constexpr (std::is_same_v<T, float>) {
        return widen(value);
    } else {
        return ParamOf<T>(value);
    }
}

template <class Context, class Function>
Status callHook(const void* closure, void* context, Call call) {
    const auto invoke = [&] {
        const Function& function = *static_cast<const Function*>(closure);
        if constexpr (std::is_invocable_v<const Function&, Context&, Call>) {
            return function(*static_cast<Context*>(context), call);
        } else {
            return function(*static_cast<Context*>(context));
        }
    };
    using Returned = decltype(invoke());
    if constexpr (std::is_void_v<Returned>) {
        invoke();
        return Status::Success;
    } else {
        static_assert(std::is_same_v<Returned, bool> || std::is_same_v<Returned, Status>,
                      "A hook returns Status, bool or nothing.");
        return static_cast<Status>(invoke());
    }
}

} // namespace detail

/// Declares the parameters, state and hooks of one node type. A Registry gives it, and must outlive it.
///
/// A value `T` is bool, std::int32_t, double, Name, Vec2, Vec3, Entity, a 32-bit enum, a struct that is bound with
/// `Record`, or a `List`. A declaration that can never work, such as a name used twice, is a misuse:
/// std::invalid_argument.
///
/// A hook takes `(Context&)` or `(Context&, Call)`. All agents share it, so keep what belongs to one agent in a state
/// field or in the context. A hook that throws fails its node.
template <class Context, NodeKind Kind>
class NodeBuilder {
public:
    /// Internal.
    explicit NodeBuilder(NodeDefinition& definition) : definition_(&definition) {}

    /// The heading under which the editor's palette lists the type.
    NodeBuilder& category(std::string name) {
        definition_->type.category = std::move(name);
        return *this;
    }

    /// What the editor shows on each node of this type, with parameters in braces: "Move to {to} at {speed}".
    NodeBuilder& caption(std::string text) {
        definition_->type.caption = std::move(text);
        return *this;
    }

    /// An earlier name of the type, which old exports and saves may use.
    NodeBuilder& formerly(std::string name) {
        definition_->type.formerly.push_back(std::move(name));
        return *this;
    }

    /// Adds a parameter with a default. A `float` default makes it a double, and text makes it a Name.
    template <class T>
    Input<detail::ParamOf<T>> input(const std::string& name, T defaultValue, const ParamOptions& options = {}) {
        const ParamType param{.name = name, .defaultValue = detail::toValue(defaultValue)};
        if constexpr (std::is_same_v<T, float>) {
            return add<double>(param, detail::widenBounds(options));
        } else {
            return add<detail::ParamOf<T>>(param, options);
        }
    }

    /// Adds a parameter that every node of this type must give.
    template <class T>
    Input<T> required(const std::string& name, const ParamOptions& options = {}) {
        return add<T>({.name = name, .required = true}, options);
    }

    /// Adds a parameter through which the node writes a key. A tree may leave it unbound, and writing it then does
    /// nothing.
    template <class T>
    Output<T> output(const std::string& name, const ParamOptions& options = {}) {
        return {add<T>({.name = name, .direction = Direction::Out}, options)};
    }

    /// Adds a parameter through which the node reads and writes a key. Every node of this type must bind it.
    template <class T>
    Output<T> inout(const std::string& name, const ParamOptions& options = {}) {
        return {add<T>({.name = name, .required = true, .direction = Direction::InOut}, options)};
    }

    /// Adds memory that each agent has for each such node while it runs. It starts as zero, and is saved and rewound.
    template <class T>
        requires(Kind != NodeKind::Condition)
    State<T> state(std::string name, const StateOptions& options = {}) {
        Type type = checkedType<T>();
        if constexpr (std::is_enum_v<T> && detail::kIsValue<T>) {
            type = options.type ? type : detail::enumTypeOf(detail::enumNamesOf<T>());
        }
        return {definition_->addState(std::move(name), type, options), definition_->id};
    }

    /// Runs on every tick of the node, and returns Status, bool, or nothing for success. A condition returns bool.
    template <class Function>
    NodeBuilder& onTick(Function function) {
        static_assert(Kind != NodeKind::Condition || !kReturnsStatus<Function>,
                      "A condition never runs on: return bool.");
        definition_->type.instant = Kind == NodeKind::Action && !kReturnsStatus<Function>;
        bind(definition_->tick, std::move(function));
        definition_->tick.starters = detail::kStartersOf<&detail::callHook<Context, Function>>;
        return *this;
    }

    /// Runs just before the first tick. If it returns failure or calls `fail`, the node fails without a tick.
    template <class Function>
        requires(Kind != NodeKind::Condition)
    NodeBuilder& onStart(Function function) {
        return bind(definition_->start, std::move(function));
    }

    /// Runs when the node is stopped before it finished.
    template <class Function>
        requires(Kind != NodeKind::Condition)
    NodeBuilder& onHalt(Function function) {
        return bind(definition_->halt, std::move(function));
    }

    /// Runs once for every start, however the node ends: success, failure, halt or exception.
    template <class Function>
        requires(Kind != NodeKind::Condition)
    NodeBuilder& onEnd(Function function) {
        return bind(definition_->end, std::move(function));
    }

private:
    template <class Function>
    static constexpr bool kReturnsStatus =
        std::is_invocable_r_v<Status, Function, Context&> || std::is_invocable_r_v<Status, Function, Context&, Call>;

    template <class T>
    static Type checkedType() {
        static_assert(detail::kIsValue<T>,
                      "A parameter or state field must be bool, std::int32_t, double, copse::Name, "
                      "copse::Vec2, copse::Vec3, copse::Entity, an enum of 32 bits, a struct with a describeRecord "
                      "function, or a copse::List of those.");
        return detail::typeOf<T>();
    }

    template <class T>
    Input<T> add(ParamType param, const ParamOptions& options) {
        param.type = checkedType<T>();
        return {definition_->addParam(std::move(param), options), definition_->id};
    }

    template <class Function>
    NodeBuilder& bind(Hook& hook, Function function) {
        hook = {&detail::callHook<Context, Function>, std::make_shared<const Function>(std::move(function))};
        return *this;
    }

    NodeDefinition* definition_;
};

/// A game's node types. `Context` is whatever the game passes to each tick: usually the character. Loading copies what
/// it needs, so declare all nodes first. A registry need not outlive its trees.
///
/// A type's name that is empty or already in use is a misuse: std::invalid_argument.
template <class Context>
class Registry : public RegistryBase {
public:
    /// Declares a leaf that answers true or false at once, and gives its NodeBuilder. The editor shows the description.
    auto condition(std::string name, std::string description = {}) {
        return declare<NodeKind::Condition>(std::move(name), std::move(description));
    }
    /// Declares a leaf that does something, and may run for many ticks. Gives its NodeBuilder.
    auto action(std::string name, std::string description = {}) {
        return declare<NodeKind::Action>(std::move(name), std::move(description));
    }
    /// Declares a node with one child, which it runs with `Call::tickChild`. Gives its NodeBuilder.
    auto decorator(std::string name, std::string description = {}) {
        return declare<NodeKind::Decorator>(std::move(name), std::move(description));
    }
    /// Declares a node with one child or more, which it runs with `Call::tickChild`. Gives its NodeBuilder.
    auto composite(std::string name, std::string description = {}) {
        return declare<NodeKind::Composite>(std::move(name), std::move(description));
    }

    /// Gives a builder for fallback hooks. They run for every type of this kind that a tree declares and the game has
    /// not registered. Do not add parameters to it.
    template <NodeKind Kind>
    NodeBuilder<Context, Kind> standIn() {
        return NodeBuilder<Context, Kind>(addStandIn(Kind));
    }

    /// Receives Log nodes' text and run-time errors. Without a handler, they go to that of `setLogHandler`, or else to
    /// stderr.
    void onReport(std::function<void(Context&, const Report&)> handler) {
        setReportHandler([handler = std::move(handler)](void* context, const Report& report) {
            handler(*static_cast<Context*>(context), report);
        });
    }

private:
    template <NodeKind Kind>
    NodeBuilder<Context, Kind> declare(std::string name, std::string description) {
        return NodeBuilder<Context, Kind>(add(std::move(name), Kind, std::move(description)));
    }
};

} // namespace copse
