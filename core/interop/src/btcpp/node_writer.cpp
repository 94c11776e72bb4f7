#include "btcpp/node_writer.h"

#include "btcpp/models.h"
#include "import/convert.h"
#include <copse/load/expression_text.h>
#include <copse/load/syntax.h>

#include <algorithm>
#include <cmath>

namespace copse::interop {
namespace {

using detail::CheckedNode;
using detail::Syntax;
using Element = pugi::xml_node;

/// The first function, member or operator that scripts lack.
std::optional<std::string_view> findUnscriptable(const Syntax& syntax) {
    if (syntax.kind == Syntax::Kind::Call || syntax.kind == Syntax::Kind::Member || syntax.token.text == "null") {
        return syntax.token.text;
    }
    if (std::ranges::find(syntax.operators, "%", &detail::Token::text) != syntax.operators.end()) {
        return "%";
    }
    for (const Syntax& operand : syntax.operands) {
        if (const std::optional<std::string_view> found = findUnscriptable(operand)) {
            return found;
        }
    }
    return std::nullopt;
}

class NodeWriter {
public:
    NodeWriter(const detail::TreeFile& tree, bool isMain, Vocabulary& words)
        : tree_(&tree), isMain_(isMain), words_(&words) {
        for (const Json& id : tree.document->editor[kAutoremapList].items()) {
            autoremaps_.insert(id.text());
        }
    }

    Element write(const CheckedNode& node, Element parent) {
        const Node& source = *node.source;
        if (holdsScripts(node)) {
            return writeScripts(node, parent);
        }
        const Written written = start(node, parent);
        Element outer = written.outer;
        if (node.callee != nullptr && !source.name.empty() &&
            !parent.find_child_by_attribute("SubTree", "name", source.name.c_str()).empty()) {
            warn(node, "two SubTrees of one parent cannot have the same name, so this one's is left out");
        } else if (!source.name.empty()) {
            const pugi::xml_attribute id = outer.attribute("ID");
            (id.empty() ? outer.prepend_attribute("name") : outer.insert_attribute_after("name", id))
                .set_value(source.name.c_str());
        }
        if (!source.comment.empty()) {
            setAttribute(outer, "_description", source.comment);
        }
        if (source.weight) {
            setAttribute(outer, "_weight", portValue(node, *source.weight, TypeKind::Float));
        }
        if (node.children.size() < source.children.size()) {
            warn(node, "the XML has no disabled nodes, so those under this one are left out");
        }
        for (const CheckedNode& child : node.children) {
            write(child, written.inner);
        }
        return outer;
    }

private:
    /// One node may take several elements.
    struct Written {
        Element outer;
        Element inner = outer; ///< Takes the children.
    };

    static bool holdsScripts(const CheckedNode& node) {
        return node.type->name == kScriptsType && node.type->category == kBtcppCategory && node.children.size() == 1;
    }

    Element writeScripts(const CheckedNode& node, Element parent) {
        const CheckedNode& child = node.children.front();
        const Element holder = holdsScripts(child) ? parent.append_child("Sequence") : Element();
        const Element written = write(child, holder.empty() ? parent : holder);
        const Element element = holder.empty() ? written : holder;
        for (const JsonMember& script : node.source->params.members()) {
            const std::string* expression = expressionOf(script.value);
            setAttribute(element, script.key, expression != nullptr ? *expression : script.value.text());
        }
        return element;
    }

    Written start(const CheckedNode& node, Element parent) {
        if (node.callee != nullptr) {
            return {writeCall(node, parent)};
        }
        if (const std::optional<Written> equal = node.type->builtin ? writeEqual(node, parent) : std::nullopt) {
            return *equal;
        }
        const std::string& id = words_->typeId(*node.type, *tree_);
        if (node.type->builtin) {
            warn(node, "BehaviorTree.CPP has no equal of this " + node.type->name + ", so it is written as " +
                           quote(id) + ", which your program must register");
        }
        const Element element = parent.append_child(tagOf(*node.type).c_str());
        setAttribute(element, "ID", id);
        for (const ParamType& param : node.type->params) {
            if (const Json* value = node.source->params.find(param.name)) {
                setAttribute(element, words_->portName(param.name, *tree_), portValue(node, *value, param.type));
            }
        }
        return {element};
    }

    Element writeCall(const CheckedNode& node, Element parent) {
        const Element element = parent.append_child("SubTree");
        // Unless an argument has since been taken away, which it would link again.
        const bool autoremaps =
            autoremaps_.contains(node.source->id) &&
            std::ranges::all_of(node.callee->keys.declared, [&node](const KeyInfo& key) {
                return isShared(key.scope) || key.name.starts_with('_') || node.source->args.find(key.name) != nullptr;
            });
        setAttribute(element, "ID", words_->treeId(*node.callee));
        for (const KeyInfo& key : node.callee->keys.declared) {
            const Json* argument = node.source->args.find(key.name);
            const std::string text = argument != nullptr ? portValue(node, *argument, key.type) : "";
            const bool isImplied = autoremaps && text == '{' + key.name + '}' && !key.name.starts_with('_');
            if (argument != nullptr && !isImplied) {
                setAttribute(element, words_->portName(key.name, *node.callee), text);
            }
        }
        if (autoremaps) {
            setAttribute(element, "_autoremap", "true");
        }
        return element;
    }

    std::optional<Written> writeEqual(const CheckedNode& node, Element parent) {
        const std::string& type = node.type->name;
        const Json& params = node.source->params;
        if (const auto plain = std::ranges::find(kPlainEquals, type, &PlainEqual::copse); plain != kPlainEquals.end()) {
            const Json* haltFirst = params.find("haltFirst");
            if (haltFirst != nullptr ? *haltFirst != Json(false) : type == "ReactiveSelector") {
                warn(node,
                     "\"haltFirst\" is lost: BehaviorTree.CPP halts the running child after the next has started");
            }
            const Json* shuffle = params.find("shuffle");
            return shuffle == nullptr || *shuffle == Json(false)
                       ? std::optional(Written{parent.append_child(plain->btcpp)})
                       : std::nullopt;
        }
        if (type == "Repeat" || type == "Retry") {
            return writeLoop(node, parent);
        }
        if (type == "Wait" || type == "Timeout" || type == "Delay") {
            const Element element = parent.append_child(type == "Wait" ? "Sleep" : type.c_str());
            setAttribute(element, type == "Delay" ? "delay_msec" : "msec", milliseconds(node));
            return Written{element};
        }
        if (type == "Parallel") {
            const Element element = parent.append_child("Parallel");
            setAttribute(element, "success_count", count(node, "successes"));
            setAttribute(element, "failure_count", count(node, "failures"));
            return Written{element};
        }
        if (type == "Running") {
            Element element = parent.append_child("KeepRunningUntilFailure");
            element.append_child("AlwaysSuccess");
            return Written{element};
        }
        if (type == "Set") {
            return Written{writeSet(node, parent)};
        }
        return params.find("when") != nullptr ? std::optional(writeTest(node, parent)) : std::nullopt;
    }

    std::optional<Written> writeLoop(const CheckedNode& node, Element parent) {
        const bool isRepeat = node.type->name == "Repeat";
        const Json& ignoresFailure = node.source->params["ignoreFailure"];
        if (expressionOf(ignoresFailure) != nullptr) {
            return std::nullopt;
        }
        Element element = parent.append_child(isRepeat ? "Repeat" : "RetryUntilSuccessful");
        setAttribute(element, isRepeat ? "num_cycles" : "num_attempts", count(node, "count"));
        return Written{element, ignoresFailure.flag() ? element.append_child("ForceSuccess") : element};
    }

    /// Check, Guard or WaitUntil.
    Written writeTest(const CheckedNode& node, Element parent) {
        const std::string& type = node.type->name;
        Element around;
        if (type == "Guard") {
            around = parent.append_child("ReactiveSequence");
        } else if (type == "WaitUntil") {
            around = parent.append_child("RetryUntilSuccessful");
            setAttribute(around, "num_attempts", "-1");
        }
        const Element test = (around.empty() ? parent : around).append_child("ScriptCondition");
        setAttribute(test, "code", script(node, plainText(node.source->params["when"])));
        return {around.empty() ? test : around};
    }

    Element writeSet(const CheckedNode& node, Element parent) {
        const Json& value = node.source->params["value"];
        const KeyInfo& key = tree_->keys.declared[node.operands.front().key];
        const std::string* expression = expressionOf(value);
        if (expression != nullptr && findKey(detail::trimmed(*expression)) == nullptr) {
            const Element element = parent.append_child("Script");
            setAttribute(element, "code", spell(key) + " := " + script(node, *expression));
            return element;
        }
        const Element element = parent.append_child("SetBlackboard");
        setAttribute(element, "output_key", spell(key));
        setAttribute(element, "value", portValue(node, value, key.type));
        return element;
    }

    static const std::string& plainText(const Json& value) {
        const std::string* expression = expressionOf(value);
        return expression != nullptr ? *expression : value.text();
    }

    std::string count(const CheckedNode& node, std::string_view param) {
        const Json* value = node.source->params.find(param);
        return value != nullptr ? portValue(node, *value, TypeKind::Int) : "-1";
    }

    std::string milliseconds(const CheckedNode& node) {
        constexpr std::string_view kFromMilliseconds = " / 1000";
        const Json& seconds = node.source->params["seconds"];
        if (const std::string* expression = expressionOf(seconds)) {
            const bool wasMilliseconds = expression->ends_with(kFromMilliseconds);
            const std::string scaled = wasMilliseconds
                                           ? expression->substr(0, expression->size() - kFromMilliseconds.size())
                                           : '(' + *expression + ") * 1000";
            return portValue(node, makeExpression(scaled), TypeKind::Int);
        }
        // To a Timeout, 0 would mean no limit.
        const double whole = std::max(std::round(seconds.number() * 1000), node.type->name == "Timeout" ? 1.0 : 0.0);
        if (whole / 1000 != seconds.number()) {
            warn(node, seconds.dump() + " seconds become " + Json(whole).dump() + " ms");
        }
        return Json(whole).dump();
    }

    [[nodiscard]] const KeyInfo* findKey(std::string_view name) const {
        const auto found = tree_->keys.indexOf.find(name);
        return found != tree_->keys.indexOf.end() ? &tree_->keys.declared[found->second.value_or(0)] : nullptr;
    }

    /// Enums are exported as text.
    [[nodiscard]] bool isEnumValue(std::string_view name) const {
        return std::ranges::any_of(tree_->declarations.types, [name](const auto& entry) {
            return entry.second && entry.second->findEnumValue(name);
        });
    }

    /// What all the agent's trees share is on the root blackboard.
    [[nodiscard]] std::string spell(const KeyInfo& key) const {
        if (key.scope == Scope::Param) {
            return words_->portName(key.name, *tree_);
        }
        return key.scope != Scope::Local && !isMain_ ? '@' + key.name : key.name;
    }

    std::string portValue(const CheckedNode& node, const Json& value, const Type& type) {
        if (const std::string* expression = expressionOf(value)) {
            if (const KeyInfo* key = findKey(detail::trimmed(*expression))) {
                return '{' + spell(*key) + '}';
            }
            warn(node, "a port takes only a literal or a key, so the expression " + quote(*expression) +
                           " is written as text; it will not be worked out, so set a key to it first");
            return *expression;
        }
        std::string text = textOf(value, type);
        if (readPortValue({}, text, BtcppVersion::Four).isKey()) {
            warn(node, "BehaviorTree.CPP will take the text " + quote(text) + " for a key");
        }
        return text;
    }

    std::string script(const CheckedNode& node, const std::string& expression) {
        if (const std::optional<std::string_view> lacking =
                findUnscriptable(detail::parseExpression(expression).syntax)) {
            warn(node, "scripts have no " + quote(*lacking) + ", so " + quote(expression) + " needs rewriting");
        }
        std::string code;
        std::size_t copied = 0;
        for (const std::string_view name : namesIn(expression)) {
            const auto at = static_cast<std::size_t>(name.data() - expression.data());
            if (const KeyInfo* key = findKey(name); key != nullptr || isEnumValue(name)) {
                code.append(expression, copied, at - copied)
                    .append(key != nullptr ? spell(*key) : '\'' + std::string(name) + '\'');
                copied = at + name.size();
            }
        }
        return code + expression.substr(copied);
    }

    void warn(const CheckedNode& node, std::string message) {
        words_->warn(*tree_, node.source->place, node.source->id, std::move(message));
    }

    const detail::TreeFile* tree_;
    bool isMain_;
    Vocabulary* words_;
    std::set<std::string> autoremaps_;
};

} // namespace

void writeNodes(const detail::TreeFile& tree, bool isMain, pugi::xml_node element, Vocabulary& words) {
    if (tree.root) {
        NodeWriter(tree, isMain, words).write(*tree.root, element);
    }
}

} // namespace copse::interop
