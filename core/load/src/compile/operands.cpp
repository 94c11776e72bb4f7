#include "compile/operands.h"

#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/json/literals.h>
#include <copse/json/object_reader.h>
#include <copse/load/compile_expression.h>

#include <algorithm>

namespace copse::detail {
namespace {

Operand constantOperand(const Value& value) {
    return {.kind = Operand::Kind::Constant, .constant = cellOf(value)};
}
Operand keyOperand(std::uint32_t key) {
    return {.kind = Operand::Kind::Key, .key = key};
}

std::vector<const JsonMember*> membersOtherThan(std::vector<std::string_view> names, const Json& object) {
    std::ranges::sort(names);
    std::vector<const JsonMember*> others;
    for (const JsonMember& member : object.members()) {
        if (!std::ranges::binary_search(names, std::string_view(member.key))) {
            others.push_back(&member);
        }
    }
    return others;
}

} // namespace

std::string_view givenName(const Node& node, const ParamType& param, const NodeType& type) {
    for (const std::string& name : param.formerly) {
        if (node.params.find(param.name) == nullptr && node.params.find(name) != nullptr &&
            type.findParam(name) == nullptr) {
            return name;
        }
    }
    return param.name;
}

std::vector<Operand> OperandReader::params(const Node& node, const NodeType& type) {
    std::size_t givenCount = 0;
    std::vector<Operand> operands;
    operands.reserve(type.params.size());
    for (const ParamType& declared : type.params) {
        Operand operand;
        if (const Json* json = node.params.find(givenName(node, declared, type))) {
            ++givenCount;
            operand = param(declared, *json, operands);
        } else if (declared.required) {
            sink_->error(node.place, type.name + " needs the parameter " + quote(declared.name));
        } else if (declared.defaultValue) {
            operand.kind = Operand::Kind::Constant;
            operand.constant = cellOf(*declared.defaultValue);
        }
        operands.push_back(std::move(operand));
    }
    if (givenCount == node.params.members().size()) {
        return operands;
    }
    std::vector<std::string_view> used;
    used.reserve(type.params.size());
    for (const ParamType& declared : type.params) {
        used.push_back(givenName(node, declared, type));
    }
    for (const JsonMember* other : membersOtherThan(used, node.params)) {
        sink_->error(other->place,
                     type.name + " has no parameter " + quote(other->key) +
                         (sink_->wantsSuggestions() ? sink_->suggest(other->key, namesOf(type.params)) : ""));
    }
    return operands;
}

std::vector<Operand> OperandReader::arguments(const Node& node, const TreeFile& callee) {
    std::vector<Operand> operands(callee.keys.declared.size());
    std::vector<std::string_view> names;

    for (std::size_t index = 0; index < operands.size(); ++index) {
        const KeyInfo& key = callee.keys.declared[index];
        if (key.scope != Scope::Param) {
            continue;
        }
        names.emplace_back(key.name);
        const Json* json = node.args.find(key.name);
        const std::string* text = json != nullptr ? expressionOf(*json) : nullptr;
        if (const auto alias = text != nullptr ? bareKey(*text) : std::nullopt) {
            operands[index] = keyOperand(*alias);
            if (typeOfKey(*alias) != key.type) {
                sink_->error(json->place(),
                             "a bare key is an alias, so it must have the same type: " + quote(key.name) + " is " +
                                 withArticle(key.type) + ", but " + quote(*text) + " is " +
                                 withArticle(typeOfKey(*alias)) + "; put it in brackets to pass its value");
            }
        } else {
            operands[index] = json != nullptr ? value({key.name, key.type}, *json) : constantOperand(key.defaultValue);
        }
    }
    for (const JsonMember* other : membersOtherThan(names, node.args)) {
        const auto declared = callee.keys.indexOf.find(other->key);
        if (const bool isBroken = declared != callee.keys.indexOf.end() && !declared->second; !isBroken) {
            sink_->error(other->place, callee.path + " has no key " + quote(other->key) + " of scope \"param\"" +
                                           sink_->suggest(other->key, names));
        }
    }
    return operands;
}

Operand OperandReader::weight(const Node& node, const CheckedNode& parent) {
    if (!node.weight) {
        return constantOperand(1.0);
    }
    if (!weighsChildren(*parent.source, *parent.type)) {
        const bool canShuffle = parent.type->findParam("shuffle") != nullptr;
        sink_->warning(node.weight->place(), "\"weight\" does nothing under " + parent.type->name +
                                                 (canShuffle ? " without \"shuffle\"" : ""));
    }
    // Scores can be negative; chances cannot.
    const bool isChance = parent.type->isBuiltin("Random");
    return value({.name = "weight", .type = TypeKind::Float, .min = isChance ? std::optional(0.0) : std::nullopt},
                 *node.weight);
}

Operand OperandReader::param(const ParamType& param, const Json& json, const std::vector<Operand>& earlier) {
    if (param.form == ParamForm::Plain) {
        return param.direction == Direction::In ? value(param, json) : output(param, json);
    }
    if (param.form == ParamForm::KeyValue) {
        const Operand& key = earlier.back();
        return key.kind == Operand::Kind::Key ? value({param.name, typeOfKey(key.key)}, json) : Operand{};
    }
    // People often wrap these two in {"expr": ...} like every other parameter, and the meaning is clear.
    const Json& text = param.form != ParamForm::TreePath && expressionOf(json) != nullptr ? json["expr"] : json;
    if (!text.is(Json::Kind::String)) {
        sink_->error(json.place(), quote(param.name) + " must be a string, not " + std::string(describe(json.kind())));
        return {};
    }
    switch (param.form) {
    case ParamForm::Expression: return expression(param, text);
    case ParamForm::KeyName: return keyNamed(text.text(), text.place());
    default: return {};
    }
}

Operand OperandReader::value(const ParamType& param, const Json& json) {
    if (json.is(Json::Kind::Object)) {
        ObjectReader fields(json, "an expression", *sink_);
        const Json* text = fields.require("expr", Json::Kind::String);
        fields.finish();
        return text != nullptr ? expression(param, *text) : Operand{};
    }
    const std::optional<Value> literal = readLiteral(json, param.type, quote(param.name), *sink_);
    return literal && checkRange(param, json, quote(param.name), *sink_) ? constantOperand(*literal) : Operand{};
}

Operand OperandReader::expression(const ParamType& param, const Json& text) {
    const std::optional<std::uint32_t> key = bareKey(text.text());
    if (key && readAs(typeOfKey(*key)) == readAs(param.type)) {
        return keyOperand(*key);
    }
    std::optional<Expression> compiled = compileExpression(
        text.text(), param.type, {&file_->keys, &file_->declarations.types}, quote(param.name), text.place(), *sink_);
    if (!compiled) {
        return {};
    }
    return {.kind = Operand::Kind::Computed,
            .constant = cellOf(param.defaultValue.value_or(zeroValue(param.type))),
            .expression = std::make_shared<const Expression>(std::move(*compiled))};
}

Operand OperandReader::output(const ParamType& param, const Json& json) {
    const std::string* text = expressionOf(json);
    const std::optional<std::string_view> name = text != nullptr ? bareName(*text) : std::nullopt;
    if (!name) {
        sink_->error(json.place(), quote(param.name) + R"( is an output, so it takes a bare key: {"expr": "key"})");
        return {};
    }
    Operand key = keyNamed(*name, json["expr"].place());
    if (key.kind == Operand::Kind::Key && readAs(typeOfKey(key.key)) != readAs(param.type)) {
        sink_->error(json.place(), quote(param.name) + " writes " + withArticle(param.type) + ", but the key " +
                                       quote(*name) + " is " + withArticle(typeOfKey(key.key)));
    }
    return key;
}

Operand OperandReader::keyNamed(std::string_view name, Place place) {
    const Table<std::uint32_t>& keys = file_->keys.indexOf;
    const auto found = keys.find(name);
    if (found == keys.end()) {
        sink_->error(place, "unknown blackboard key " + quote(name) +
                                (sink_->wantsSuggestions() ? sink_->suggest(name, keysOf(keys)) : ""));
        return {};
    }
    const std::optional<std::uint32_t>& key = found->second;
    return key ? keyOperand(*key) : Operand{};
}

std::optional<std::uint32_t> OperandReader::bareKey(std::string_view expression) const {
    const std::optional<std::string_view> name = bareName(expression);
    const auto found = name ? file_->keys.indexOf.find(*name) : file_->keys.indexOf.end();
    return found != file_->keys.indexOf.end() ? found->second : std::nullopt;
}

} // namespace copse::detail
