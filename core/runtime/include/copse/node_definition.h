#pragma once

#include <copse/call.h>
#include <copse/node_type.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace copse {

/// The optional parts of a parameter's declaration.
struct ParamOptions {
    /// What the editor says about the parameter.
    std::string description{};
    /// `min` and `max` bound the number that a tree may give.
    std::optional<double> min{};
    std::optional<double> max{};
    /// Required for an enum or a handle. For a list, it gives the type a name. Otherwise the C++ type decides.
    std::optional<Type> type{};
    /// Its earlier names, which old exports and saves may use.
    std::vector<std::string> formerly{};
};

/// The optional parts of a state field's declaration.
struct StateOptions {
    /// For an enum, the names to save its values by. Without it, they are saved by their names in C++.
    std::optional<Type> type{};
    /// Its earlier names, which old saves may use.
    std::vector<std::string> formerly{};
};

/// Internal: a game's function with its types erased.
struct Hook {
    using Function = Status (*)(const void* closure, void* context, Call call);

    Function function = nullptr;
    std::shared_ptr<const void> closure;
    detail::Starters starters{}; ///< Optional: faster ways into `function`.
};

/// Internal.
struct StateField {
    std::string name;
    Type type;
    std::uint32_t offset = 0;
    std::vector<std::string> formerly{};
};

/// Internal: a game's node type with the code that runs it.
struct NodeDefinition {
    NodeType type;
    std::uint32_t id = 0; ///< Its handles carry this. Copies share it.
    std::vector<StateField> state{};
    std::uint32_t stateSize = 0;
    Hook start{};
    Hook tick{};
    Hook halt{};
    Hook end{};

    /// Why a parameter can never work, such as a name used twice; empty if it can.
    [[nodiscard]] std::string problemWith(const ParamType& param, const ParamOptions& options) const;
    // A declaration that can never work is a misuse: std::invalid_argument.
    std::uint32_t addParam(ParamType param, const ParamOptions& options);
    std::uint32_t addState(std::string name, const Type& fieldType, const StateOptions& options = {});
};

} // namespace copse
