// The `wide` workload, in each style of registering its leaves.

#include "crowds.h"

namespace copse::bench {
namespace {

constexpr std::uint32_t kSide = 10;

struct HandWide {
    static void tick(Npc& npc) {
        for (std::uint32_t action = 0; action < kSide * kSide; ++action) {
            actAtOnce(npc, action);
        }
    }
};

template <std::uint32_t Action>
void act(Npc& npc) {
    actAtOnce(npc, Action);
}

template <std::uint32_t Action>
void addAction(Registry<Npc>& registry, Style style) {
    auto node = registry.action("Act" + std::to_string(Action));
    if (style == Style::FunctionPointers) {
        node.onTick(&act<Action>);
    } else {
        node.onTick([](Npc& npc) { act<Action>(npc); });
    }
    const auto nothing = [](Npc& /*npc*/) {};
    if (style == Style::StartHooks) {
        node.onStart(nothing);
    } else if (style == Style::EndHooks) {
        node.onEnd(nothing);
    }
}

} // namespace

Workload wideWorkload(Style style, std::size_t agents) {
    Registry<Npc> registry;
    forEachLeaf<kSide * kSide>([&]<class Number>(Number /*action*/) { addAction<Number::value>(registry, style); });
    auto any = registry.action("Act");
    any.onTick([which = any.required<std::int32_t>("which")](Npc& npc, Call call) { actAtOnce(npc, call.get(which)); });
    Json rows;
    for (std::uint32_t row = 0; row < kSide; ++row) {
        Json actions;
        for (std::uint32_t action = row * kSide; action < (row + 1) * kSide; ++action) {
            actions.push(style == Style::Parameter
                             ? Json::object({{"type", "Act"}, {"params", Json::object({{"which", action}})}})
                             : leaf("Act", action));
        }
        rows.push(parent("Sequence", actions));
    }
    return makeWorkload<HandWide, false>("wide", agents, treeOf(registry, parent("Sequence", rows)));
}

} // namespace copse::bench
