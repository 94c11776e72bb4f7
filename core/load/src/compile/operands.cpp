#include "compile/operands.h"

#include <copse/base/limits.h>
#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/json/literals.h>
#include <copse/json/object_reader.h>
#include <copse/load/compile_expression.h>
#include <copse/runtime/type_checks.h>

#include <algorithm>

namespace copse::detail {
namespace {

/// Only as long as its items need.
Expression literalOf(const Value& value, const Type& type) {
    const Type fitted = type.kind() == TypeKind::List ? Type::list({}, type.item(), partsOf(value).size()) : type;
    Expression literal;
    literal.literal.resize(fitted.size());
    storeValue(value, fitted, literal.literal.data());
    return literal;
}

Operand constantOperand(const Value& value, const Type& type) {
    Operand operand = type.isCompound() ? computedOperand(literalOf(value, type)) : Operand{.constant = cellOf(value)};
    operand.kind = Operand::Kind::Constant;
    return operand;
}

bool isEventOrCooldown(const Type& type) {
    return type.kind() == TypeKind::Event || type.kind() == TypeKind::Cooldown;
}

std::string aboutKind(TypeKind kind) {
    return kind == TypeKind::List ? "a list" : withArticle(kind);
}

Operand keyOperand(std::uint32_t key) {
    return {.kind = Operand::Kind::Key, .key = key};
}

std::vector<const JsonMember*> membersOtherThan(std::vector<std::string_view> names, const Json& object) {
    sortNames(names);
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

void OperandReader::readParams(CheckedNode& checked) {
    const Node& node = *checked.source;
    const NodeType& type = *checked.type;
    givenType_.reset();
    itemKey_.reset();
    std::size_t givenCount = 0;
    checked.operands.reserve(type.params.size());
    for (const ParamType& declared : type.params) {
        Operand operand;
        if (const Json* json = node.params.find(givenName(node, declared, type))) {
            ++givenCount;
            operand = param(declared, *json, node);
        } else if (declared.required || (type.isBuiltin("Send") && givenType_ && givenType_->carriesValue())) {
            sink_->error(node.place, "{} needs the parameter {q}", type.name, declared.name);
        } else if (declared.defaultValue || declared.type.isCompound()) {
            operand = constantOperand(declared.defaultValue.value_or(zeroValue(declared.type)), declared.type);
            operand.kind = declared.defaultValue ? Operand::Kind::Constant : Operand::Kind::Absent;
        }
        const bool picks = type.isBuiltin("Pick") && declared.name == "item" && operand.kind == Operand::Kind::Key;
        itemKey_ = picks ? operand.key : itemKey_;
        checked.operands.push_back(std::move(operand));
    }
    checked.givenType = givenType_.value_or(Type());
    itemKey_.reset();
    if (type.isBuiltin("Send") && checked.operands[0].kind == Operand::Kind::Key) {
        noteWrite(checked.operands[0].key, node.params["event"].place());
    }
    if (type.isBuiltin("Remove") && node.params.find("value") != nullptr && node.params.find("index") != nullptr) {
        sink_->error(node.place, R"(Remove takes a "value" or an "index", not both)");
    }
    if (givenCount == node.params.members().size()) {
        return;
    }
    std::vector<std::string_view> used;
    used.reserve(type.params.size());
    for (const ParamType& declared : type.params) {
        used.push_back(givenName(node, declared, type));
    }
    for (const JsonMember* other : membersOtherThan(used, node.params)) {
        sink_->error(other->place, "{} has no parameter {q}{}", type.name, other->key,
                     sink_->wantsSuggestions() ? sink_->suggest(other->key, namesOf(type.params)) : "");
    }
}

std::vector<Operand> OperandReader::arguments(const Node& node, const TreeFile& called) {
    const TreeFile& callee = called.body();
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
        if (const auto given = text != nullptr ? bareKey(*text) : std::nullopt) {
            operands[index] = alias(key, callee.firstWrites[index].has_value(), *given, *json);
        } else if (json != nullptr && isEventOrCooldown(key.type)) {
            sink_->error(json->place(), R"({q} is {}, so it takes a bare key: {"expr": "key"})", key.name,
                         withArticle(key.type));
        } else if (json != nullptr) {
            operands[index] = value({key.name, key.type}, *json);
        } else if (!isEventOrCooldown(key.type)) {
            const Value* ofVariant = called.findDefault(key.name);
            operands[index] = constantOperand(ofVariant != nullptr ? *ofVariant : key.defaultValue, key.type);
        }
    }
    for (const JsonMember* other : membersOtherThan(names, node.args)) {
        const auto declared = callee.keys.indexOf.find(other->key);
        if (const bool isBroken = declared != callee.keys.indexOf.end() && !declared->second; !isBroken) {
            sink_->error(other->place, R"({} has no key {q} of scope "param"{})", callee.path, other->key,
                         sink_->suggest(other->key, names));
        }
    }
    return operands;
}

Operand OperandReader::weight(const Node& node, const CheckedNode& parent) {
    if (!node.weight) {
        return constantOperand(1.0, TypeKind::Float);
    }
    if (!weighsChildren(*parent.source, *parent.type)) {
        const bool canShuffle = parent.type->findParam("shuffle") != nullptr;
        sink_->warning(node.weight->place(), R"("weight" does nothing under {}{})", parent.type->name,
                       canShuffle ? " without \"shuffle\"" : "");
    }
    // Scores can be negative; chances cannot.
    const bool isChance = parent.type->isBuiltin("Random");
    return value({.name = "weight", .type = TypeKind::Float, .min = isChance ? std::optional(0.0) : std::nullopt},
                 *node.weight);
}

Operand OperandReader::alias(const KeyInfo& key, bool isWritten, std::uint32_t given, const Json& json) {
    if (typeOfKey(given) != key.type) {
        sink_->error(json.place(),
                     "a bare key is an alias, so it must have the same type: {q} is {}, but {q} is {}; put it in "
                     "brackets to pass its value",
                     key.name, withArticle(key.type), json["expr"].text(), withArticle(typeOfKey(given)));
    }
    if (isWritten) {
        noteWrite(given, json.place());
    }
    return keyOperand(given);
}

Operand OperandReader::caseOf(const Node& node, const CheckedNode& parent) {
    if (!node.caseValue) {
        return {};
    }
    if (!parent.type->isBuiltin("Switch")) {
        sink_->warning(node.caseValue->place(), R"("case" does nothing under {})", parent.type->name);
        return {};
    }
    const bool isKnown = parent.operands[0].kind != Operand::Kind::Absent;
    const std::optional<Value> literal =
        isKnown ? readLiteral(*node.caseValue, parent.givenType, "\"case\"", *sink_) : std::nullopt;
    return literal ? constantOperand(*literal, parent.givenType) : Operand{};
}

Operand OperandReader::param(const ParamType& param, const Json& json, const Node& node) {
    switch (param.form) {
    case ParamForm::Plain:
    case ParamForm::Message: return param.direction == Direction::In ? value(param, json) : output(param, json);
    case ParamForm::OfAnyType: return ofAnyType(param, json, node);
    case ParamForm::KeyValue:
    case ParamForm::Item: {
        if (givenType_ && givenType_->kind() == TypeKind::Event && !givenType_->carriesValue()) {
            sink_->error(json.place(), "the event carries nothing, so there can be no {q}", param.name);
            return {};
        }
        if (!givenType_) {
            return {};
        }
        const Type& type = param.form == ParamForm::Item ? givenType_->item() : *givenType_;
        const ParamType typed{
            .name = param.name, .type = type.kind() == TypeKind::Cooldown ? TypeKind::Float : type, .form = param.form};
        return param.direction == Direction::In ? value(typed, json) : output(typed, json);
    }
    default: break;
    }
    // People often wrap these in {"expr": ...} like every other parameter, and the meaning is clear.
    const Json& text = param.form != ParamForm::TreePath && expressionOf(json) != nullptr ? json["expr"] : json;
    if (!text.is(Json::Kind::String)) {
        sink_->error(json.place(), "{q} must be a string, not {}", param.name, describe(json.kind()));
        return {};
    }
    switch (param.form) {
    case ParamForm::Expression: return expression(param, text);
    case ParamForm::KeyName: return keyParam(param, text);
    default: return {};
    }
}

Operand OperandReader::keyParam(const ParamType& param, const Json& name) {
    Operand key = keyNamed(name.text(), name.place());
    if (key.kind != Operand::Kind::Key) {
        return {};
    }
    const Type& type = typeOfKey(key.key);
    if (param.onlyKind ? type.kind() != param.onlyKind : type.kind() == TypeKind::Event) {
        sink_->error(name.place(), "the key {q} is {}{}", name.text(), withArticle(type),
                     param.onlyKind ? formatted(", but {} is needed", aboutKind(*param.onlyKind))
                                    : "; use a Send node");
        return {};
    }
    if (type.kind() != TypeKind::Event) {
        noteWrite(key.key, name.place());
    }
    givenType_ = type;
    return key;
}

std::optional<Type> OperandReader::typeOfLiteral(const ParamType& param, const Json& json, const Node& node) {
    if (!param.onlyKind) {
        if (json.is(Json::Kind::Bool) || json.is(Json::Kind::String)) {
            return json.is(Json::Kind::Bool) ? TypeKind::Bool : TypeKind::String;
        }
        return TypeKind::Int;
    }
    const std::optional<std::uint32_t> item = bareKey(node.params["item"]["expr"].text());
    if (!item || !problemWithType(Type::list("list", typeOfKey(*item), 1)).empty()) {
        sink_->error(json.place(), R"({q} must be {"expr": "key"}, or be written out with a key for "item")",
                     param.name);
        return std::nullopt;
    }
    return Type::list("list", typeOfKey(*item), kMaxCapacity);
}

Operand OperandReader::ofAnyType(const ParamType& param, const Json& json, const Node& node) {
    std::optional<Type> type;
    if (const std::string* text = expressionOf(json)) {
        const auto compiled = compileExpression(*text, {}, {&file_->keys, &file_->declarations.types},
                                                quote(param.name), json["expr"].place(), *sink_);
        type = compiled ? std::optional(compiled->type) : std::nullopt;
    } else {
        type = typeOfLiteral(param, json, node);
    }
    if (!type) {
        return {};
    }
    constexpr std::array kCaseKinds{TypeKind::Enum, TypeKind::Int, TypeKind::Bool, TypeKind::String};
    if (param.onlyKind ? type->kind() != param.onlyKind : std::ranges::count(kCaseKinds, type->kind()) == 0) {
        sink_->error(json.place(), "{q} gives {}, but must give {}", param.name, withArticle(*type),
                     param.onlyKind ? aboutKind(*param.onlyKind) : "an enum, an int, a bool or a string");
        return {};
    }
    givenType_ = type;
    return value({param.name, *type}, json);
}

Operand OperandReader::value(const ParamType& param, const Json& json) {
    if (param.type.kind() == TypeKind::Record && json.is(Json::Kind::Object) && json.find("expr") == nullptr) {
        return record(param, json);
    }
    if (json.is(Json::Kind::Object)) {
        ObjectReader fields(json, "an expression", *sink_);
        const Json* text = fields.require("expr", Json::Kind::String);
        fields.finish();
        return text != nullptr ? expression(param, *text) : Operand{};
    }
    const std::string subject = quote(param.name);
    const std::optional<Value> literal = readLiteral(json, param.type, subject, *sink_);
    return literal && checkRange(param, json, subject, *sink_) ? constantOperand(*literal, param.type) : Operand{};
}

/// Each field is a literal or an expression.
Operand OperandReader::record(const ParamType& param, const Json& json) {
    Expression whole = literalOf(zeroValue(param.type), param.type);
    for (const JsonMember& member : json.members()) {
        const RecordField* field = findField(param.type, member, *sink_);
        const Operand part = field != nullptr ? value({member.key, field->type}, member.value) : Operand{};
        if (field != nullptr && part.isFixed()) {
            std::memcpy(&whole.literal[field->offset], &part.constant, field->type.size());
        } else if (field != nullptr) {
            const std::span keys = part.expression ? std::span(part.expression->keys) : std::span(&part.key, 1);
            whole.keys.insert(whole.keys.end(), keys.begin(), keys.end());
            whole.parts.push_back({part, field->type, field->offset});
        }
    }
    const bool isFixed = whole.parts.empty();
    Operand operand = computedOperand(std::move(whole));
    operand.kind = isFixed ? Operand::Kind::Constant : Operand::Kind::Computed;
    return operand;
}

Operand OperandReader::expression(const ParamType& param, const Json& text) {
    const std::optional<std::uint32_t> key = bareKey(text.text());
    if (key && isAssignable(readAs(typeOfKey(*key)), readAs(param.type))) {
        return keyOperand(*key);
    }
    const bool isMessage = param.form == ParamForm::Message;
    Compiled& known = compiled_[text.text()];
    if (known.operand.kind == Operand::Kind::Absent || known.type != param.type || known.isMessage != isMessage ||
        known.itemKey != itemKey_) {
        std::optional<TypedExpression> compiled = compileExpression(
            text.text(), {param.type, isMessage}, {&file_->keys, &file_->declarations.types, itemKey_},
            quote(param.name), text.place(), *sink_);
        if (!compiled) {
            return {};
        }
        known = {computedOperand(std::move(compiled->expression)), param.type, isMessage, itemKey_};
    }
    Operand operand = known.operand;
    operand.constant = cellOf(param.defaultValue.value_or(zeroValue(param.type)));
    return operand;
}

void OperandReader::noteWrite(std::uint32_t key, Place place) {
    if (const KeyInfo& info = file_->keys.declared[key]; info.isConstant) {
        sink_->error(place, "the key {q} is a constant, so no node may write it", info.name);
    }
    file_->firstWrites[key] = file_->firstWrites[key].value_or(place);
}

Operand OperandReader::output(const ParamType& param, const Json& json) {
    const std::string* text = expressionOf(json);
    const std::optional<std::string_view> name = text != nullptr ? bareName(*text) : std::nullopt;
    if (!name) {
        sink_->error(json.place(), R"({q} is an output, so it takes a bare key: {"expr": "key"})", param.name);
        return {};
    }
    Operand key = keyNamed(*name, json["expr"].place());
    if (key.kind != Operand::Kind::Key) {
        return {};
    }
    noteWrite(key.key, json.place());
    const Type& type = typeOfKey(key.key);
    if (param.form == ParamForm::Item ? type != param.type : !isAssignable(readAs(param.type), readAs(type))) {
        sink_->error(json.place(), "{q} writes {}, but the key {q} is {}", param.name, withArticle(param.type), *name,
                     withArticle(type));
    }
    return key;
}

Operand OperandReader::keyNamed(std::string_view name, Place place) {
    const Table<std::uint32_t>& keys = file_->keys.indexOf;
    const auto found = keys.find(name);
    if (found == keys.end()) {
        sink_->error(place, "unknown blackboard key {q}{}", name,
                     sink_->wantsSuggestions() ? sink_->suggest(name, keysOf(keys)) : "");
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
