#include <copse/json/literals.h>

#include <copse/base/numbers.h>

#include <algorithm>

namespace copse {
namespace {

bool isVector(const Json& literal, std::size_t size) {
    return literal.items().size() == size &&
           std::ranges::all_of(literal.items(), [](const Json& item) { return item.is(Json::Kind::Number); });
}

std::optional<Value> entityFrom(const Json& literal) {
    if (literal.is(Json::Kind::Null)) {
        return Entity{};
    }
    const auto id = parseNumber<std::uint64_t>(literal.text());
    return id ? std::optional<Value>(Entity{*id}) : std::nullopt;
}

std::optional<Value> valueFrom(const Json& literal, const Type& type) {
    const auto when = [](bool fits, Value value) { return fits ? std::optional(value) : std::nullopt; };
    const Json::Array& items = literal.items();
    switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::Trigger: return when(literal.is(Json::Kind::Bool), literal.flag());
    case TypeKind::Int: {
        const auto narrow = static_cast<std::int32_t>(literal.integer());
        return when(literal.isInteger() && narrow == literal.integer(), narrow);
    }
    case TypeKind::Float: return when(literal.is(Json::Kind::Number), literal.number());
    case TypeKind::String: return when(literal.is(Json::Kind::String), Name(literal.text()));
    case TypeKind::Vec2:
        return isVector(literal, 2) ? when(true, Vec2{items[0].number(), items[1].number()}) : std::nullopt;
    case TypeKind::Vec3:
        return isVector(literal, 3) ? when(true, Vec3{items[0].number(), items[1].number(), items[2].number()})
                                    : std::nullopt;
    case TypeKind::Entity:
    case TypeKind::Handle: return entityFrom(literal);
    case TypeKind::Enum: {
        const std::optional<std::int32_t> found = type.findEnumValue(literal.text());
        return when(literal.is(Json::Kind::String) && found, found.value_or(0));
    }
    }
    return std::nullopt;
}

std::string expectation(const Type& type) {
    switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::Trigger: return "true or false";
    case TypeKind::Int: return "an int (a whole number of 32 bits)";
    case TypeKind::Float: return "a number";
    case TypeKind::String: return "a string";
    case TypeKind::Vec2: return "a vec2 such as [1, 2]";
    case TypeKind::Vec3: return "a vec3 such as [1, 2, 3]";
    case TypeKind::Entity:
    case TypeKind::Handle: return "null or a decimal string such as \"42\"";
    case TypeKind::Enum: return "a value of " + std::string(type.name());
    }
    return {};
}

} // namespace

std::optional<Value> readLiteral(const Json& literal, const Type& type, std::string_view subject, ProblemSink& sink) {
    std::optional<Value> value = valueFrom(literal, type);
    if (!value) {
        std::string found(describe(literal.kind()));
        if (literal.is(Json::Kind::String)) {
            found = quote(literal.text()) +
                    sink.suggest(literal.text(), {type.enumValues().begin(), type.enumValues().end()});
        } else if (literal.is(Json::Kind::Number)) {
            found = literal.shown();
        }
        sink.error(literal.place(), std::string(subject) + " must be " + expectation(type) + ", not " + found);
    }
    return value;
}

std::optional<Value> readQuietly(const Json& literal, const Type& type) {
    Problems unwanted;
    ProblemSink sink(unwanted, {});
    return readLiteral(literal, type, {}, sink);
}

Json writeLiteral(const Value& value, const Type& type) {
    struct Writer {
        const std::vector<std::string>* enumValues;

        Json operator()(bool flag) const { return flag; }
        Json operator()(std::int32_t whole) const {
            const auto index = static_cast<std::size_t>(whole);
            return index < enumValues->size() ? Json((*enumValues)[index]) : Json(whole);
        }
        Json operator()(double number) const { return number; }
        Json operator()(Name name) const { return name.text(); }
        Json operator()(Vec2 v) const { return Json::array({v.x, v.y}); }
        Json operator()(const Vec3& v) const { return Json::array({v.x, v.y, v.z}); }
        Json operator()(Entity entity) const { return entity ? Json(std::to_string(entity.id)) : Json(); }
    };
    return std::visit(Writer{&type.enumValues()}, value);
}

} // namespace copse
