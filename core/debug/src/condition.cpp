#include <copse/debug/condition.h>

#include "expr/compile.h"

#include <algorithm>

namespace copse::debug {

/// It runs on a small block of its own, into which the values that it names are copied.
struct Condition::Compiled {
    detail::Expression expression;
    std::vector<KeyIndex> keys;
    std::vector<detail::Slot> slots;
    std::size_t blockSize = 0;
};

Result<Condition> Condition::compile(std::string_view text, const Program& program, NodeIndex node) {
    std::vector<KeyBinding> bindings = program.keysSeenBy(node);
    for (KeyIndex index = 0; const KeyInfo& key : program.keys()) {
        if (key.scope == Scope::Agent || key.scope == Scope::Group) {
            bindings.push_back({key.name, index});
        }
        ++index;
    }
    auto compiled = std::make_shared<Compiled>();
    detail::Keys keys;
    detail::Table<Type> types;
    detail::BlockLayout layout(sizeof(detail::AgentHeader));
    for (const KeyBinding& binding : bindings) {
        if (keys.indexOf.emplace(binding.name, static_cast<std::uint32_t>(keys.declared.size())).second) {
            KeyInfo& key = keys.declared.emplace_back(program.keys()[binding.key]);
            key.name = binding.name;
            if (key.type.isDeclared()) {
                types.emplace(key.type.name(), key.type);
            }
            compiled->keys.push_back(binding.key);
            compiled->slots.push_back({.offset = layout.reserve(key.type), .size = detail::sizeOf(key.type)});
        }
    }
    compiled->blockSize = layout.size();

    Result<Condition> result;
    ProblemSink sink(result.problems, {});
    if (auto expression = detail::compileExpression(text, TypeKind::Bool, {&keys, &types}, "the condition", {}, sink)) {
        compiled->expression = std::move(*expression);
        result.value = Condition(std::move(compiled));
    }
    return result;
}

bool Condition::holdsFor(const AgentBase& agent) const {
    std::vector<std::byte> block(compiled_->blockSize);
    std::ranges::copy(agent.bytes().first(sizeof(detail::AgentHeader)), block.begin());
    for (const std::uint32_t key : compiled_->expression.keys) {
        const detail::Slot& slot = compiled_->slots[key];
        detail::copyValue(&block[slot.offset], detail::cellOf(agent.get(compiled_->keys[key])).bytes.data(), slot.size);
    }
    detail::Cell result{};
    return detail::evaluate(compiled_->expression, compiled_->slots.data(), {block.data()}, result) != nullptr ||
           result.as<bool>();
}

} // namespace copse::debug
