#include "btcpp/idioms.h"

#include "btcpp/builtins.h"

#include <copse/base/numbers.h>
#include <copse/base/text.h>
#include <copse/json/parse.h>
#include <copse/load/expression_text.h>

namespace copse::interop {

std::optional<std::pair<Attribute, Attribute>> literalAssignmentIn(const std::string& code) {
    const std::size_t sign = code.find(":=");
    if (sign == std::string::npos) {
        return std::nullopt;
    }
    std::string_view name = detail::trimmed(std::string_view(code).substr(0, sign));
    const std::string_view text = detail::trimmed(std::string_view(code).substr(sign + 2));
    const bool isSharedKey = name.starts_with('@');
    name.remove_prefix(isSharedKey ? 1 : 0);
    const bool isQuoted = text.size() >= 2 && text.starts_with('\'') && text.find('\'', 1) == text.size() - 1;
    const Json value = isQuoted ? Json(text.substr(1, text.size() - 2)) : parseQuietly(text).value_or(Json());
    if (!isKeyName(name) || !(isQuoted || value.is(Json::Kind::Number) || value.is(Json::Kind::Bool))) {
        return std::nullopt;
    }
    // As text, a number keeps its point, which tells a float from an int.
    return std::pair(Attribute{"output_key", isSharedKey ? Attribute::Form::SharedKey : Attribute::Form::Key, name},
                     isQuoted ? Attribute{"value", Attribute::Form::Literal, value}
                              : Attribute{"value", Attribute::Form::Text, text});
}

pugi::xml_node takeDefaults(pugi::xml_node top, ForeignTree& tree) {
    const pugi::xml_node once = top.first_child();
    if (std::string_view(top.name()) != "Sequence" || once.attribute("name").value() != kDefaultsName ||
        once.next_sibling() != top.last_child()) {
        return top;
    }
    for (const pugi::xml_node unlessSet : once.first_child().children()) {
        const auto assignment = literalAssignmentIn(unlessSet.last_child().attribute("code").value());
        const std::string text = assignment ? assignment->second.value.text() : "";
        if (assignment && !text.empty() && text != "false" && parseNumber<double>(text) != 0.0) {
            const auto& [key, value] = *assignment;
            (key.form == Attribute::Form::SharedKey ? tree.sharedKeys : tree.ownKeys)
                .push_back({.name = key.value.text(), .initial = value});
        }
    }
    return top.last_child();
}

ForeignNode asEndlessRetry(ForeignNode node) {
    const auto is = [](const ForeignNode& each, std::string_view type) { return each.type == type && each.equal; };
    const auto isBare = [](const ForeignNode& each) { return each.name.empty() && each.comment.empty(); };
    if (!is(node, "Inverter") || !is(node.children[0], "KeepRunningUntilFailure") || !isBare(node.children[0])) {
        return node;
    }
    if (ForeignNode& inner = node.children[0].children[0]; is(inner, "Inverter") && isBare(inner)) {
        std::vector<ForeignNode> children = std::move(inner.children);
        node.children = std::move(children);
        node.equal = Equal{"Retry"};
    }
    return node;
}

} // namespace copse::interop
