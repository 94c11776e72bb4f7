#pragma once

#include <copse/registry.h>

namespace copse::detail {

/// With no game, its decorators and composites run what is below them as a Sequence would.
template <class Context>
void standInForParents(Registry<Context>& registry) {
    const auto runInTurn = [](auto node) {
        node.onTick([next = node.template state<std::int32_t>("next")](Context& /*context*/, Call call) {
            for (std::int32_t& child = call.state(next); static_cast<std::size_t>(child) < call.childCount(); ++child) {
                if (const Status status = call.tickChild(child); status != Status::Success) {
                    return status;
                }
            }
            return Status::Success;
        });
    };
    runInTurn(registry.template standIn<NodeKind::Decorator>());
    runInTurn(registry.template standIn<NodeKind::Composite>());
}

/// Code for a type whose trees must compile, but never run.
inline Hook inertHook() {
    return {[](const void* /*closure*/, void* /*context*/, Call /*call*/) { return Status::Failure; }, nullptr};
}

/// Has that code for every type that a tree declares.
inline RegistryBase standInsForAll() {
    RegistryBase registry;
    for (const NodeKind kind : {NodeKind::Composite, NodeKind::Decorator, NodeKind::Condition, NodeKind::Action}) {
        registry.addStandIn(kind).tick = inertHook();
    }
    return registry;
}

} // namespace copse::detail
