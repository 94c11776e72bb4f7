#include <copse/debug/condition.h>

#include <copse/load/standalone_condition.h>

#include <copse/runtime/program_parts.h>

namespace copse::debug {

struct Condition::Compiled {
    detail::StandaloneCondition condition;
    std::vector<KeyBinding> bindings;
};

Result<Condition> Condition::compile(std::string_view text, const Program& program, NodeIndex node) {
    std::vector<KeyBinding> bindings = keysSeenBy(program, node);
    for (KeyPosition index = 0; const KeyInfo& key : program.keys()) {
        if (isShared(key.scope)) {
            bindings.push_back({key.name, index});
        }
        ++index;
    }
    std::vector<KeyInfo> keys;
    keys.reserve(bindings.size());
    for (const KeyBinding& binding : bindings) {
        keys.emplace_back(program.keys()[binding.key]).name = binding.name;
    }
    Result<Condition> result;
    ProblemSink sink(result.problems, {});
    if (auto condition = detail::StandaloneCondition::compile(text, std::move(keys), "the condition", sink)) {
        result.value = Condition(std::make_shared<Compiled>(Compiled{std::move(*condition), std::move(bindings)}));
    }
    return result;
}

bool Condition::holdsFor(const AgentBase& agent) const {
    const auto [holds, error] =
        compiled_->condition.test([&](std::size_t key) { return agent.get(compiled_->bindings[key].key); },
                                  *reinterpret_cast<const detail::AgentHeader*>(agent.bytes().data()));
    return holds || error != nullptr;
}

} // namespace copse::debug
