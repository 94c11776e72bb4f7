#include <copse/load/standalone_condition.h>

#include <copse/load/compile_expression.h>

#include <cstring>

namespace copse::detail {

std::optional<StandaloneCondition> StandaloneCondition::compile(std::string_view text, std::vector<KeyInfo> keys,
                                                                std::string_view subject, ProblemSink& sink) {
    StandaloneCondition condition;
    Keys known{std::move(keys), {}, {}};
    Table<Type> types;
    BlockLayout layout(sizeof(AgentHeader));
    for (const KeyInfo& key : known.declared) {
        known.indexOf.emplace(key.name, static_cast<std::uint32_t>(condition.slots_.size()));
        if (key.type.isDeclared()) {
            types.emplace(key.type.name(), key.type);
        }
        condition.slots_.push_back({.offset = layout.reserve(key.type), .size = sizeOf(key.type)});
    }
    condition.blockSize_ = layout.size();
    std::optional<Expression> compiled = compileExpression(text, TypeKind::Bool, {&known, &types}, subject, {}, sink);
    if (!compiled) {
        return std::nullopt;
    }
    condition.expression_ = std::move(*compiled);
    return condition;
}

StandaloneCondition::Answer StandaloneCondition::test(const std::function<Value(std::size_t)>& valueOf,
                                                      const AgentHeader& header) const {
    std::vector<std::byte> block(blockSize_);
    std::memcpy(block.data(), &header, sizeof(header));
    for (const std::uint32_t key : expression_.keys) {
        copyValue(&block[slots_[key].offset], cellOf(valueOf(key)).bytes.data(), slots_[key].size);
    }
    Cell result{};
    const char* error = evaluate(expression_, slots_.data(), {block.data()}, result);
    return {result.as<bool>(), error};
}

} // namespace copse::detail
