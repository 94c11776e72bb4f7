#include <copse/json/literals.h>

#include <copse/base/numbers.h>
#include <copse/base/text.h>
#include <copse/base/values.h>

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
    case TypeKind::Float:
    case TypeKind::Cooldown: return when(literal.is(Json::Kind::Number), literal.number());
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
    default: return std::nullopt;
    }
}

std::string expectation(const Type& type) {
    switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::Trigger: return "true or false";
    case TypeKind::Int: return "an int (a whole number of 32 bits)";
    case TypeKind::Float: return "a number";
    case TypeKind::Cooldown: return "a number of seconds";
    case TypeKind::String: return "a string";
    case TypeKind::Vec2: return "a vec2 such as [1, 2]";
    case TypeKind::Vec3: return "a vec3 such as [1, 2, 3]";
    case TypeKind::Entity:
    case TypeKind::Handle: return "null or a decimal string such as \"42\"";
    case TypeKind::Enum: return formatted("a value of {}", type.name());
    case TypeKind::Record: return formatted("an object with the fields of {}", type.name());
    default: return "a list in [ ]";
    }
}

/// A field that is left out is zero.
std::optional<Value> recordFrom(const Json& literal, const Type& type, std::string_view subject, ProblemSink& sink) {
    const std::size_t errorsBefore = sink.errorCount();
    std::vector<Value> fields = partsOf(zeroValue(type));
    for (const JsonMember& member : literal.members()) {
        if (const RecordField* field = findField(type, member, sink)) {
            const std::string about = formatted("{q} in {}", member.key, subject);
            fields[field - type.fields().data()] = readLiteral(member.value, field->type, about, sink).value_or(false);
        }
    }
    return sink.errorCount() == errorsBefore ? std::optional<Value>(Compound::of(std::move(fields))) : std::nullopt;
}

std::optional<Value> listFrom(const Json& literal, const Type& type, std::string_view subject, ProblemSink& sink) {
    if (literal.items().size() > type.capacity()) {
        sink.error(literal.place(), "{} has {}, but {} holds at most {}", subject,
                   counted(literal.items().size(), "item"), withArticle(type), std::to_string(type.capacity()));
        return std::nullopt;
    }
    std::vector<Value> items;
    const std::string about = formatted("each item of {}", subject);
    for (const Json& json : literal.items()) {
        std::optional<Value> item = readLiteral(json, type.item(), about, sink);
        if (!item) {
            return std::nullopt;
        }
        items.push_back(std::move(*item));
    }
    return Compound::of(std::move(items));
}

} // namespace

std::optional<Value> readLiteral(const Json& literal, const Type& type, std::string_view subject, ProblemSink& sink) {
    if (type.kind() == TypeKind::Record && literal.is(Json::Kind::Object)) {
        return recordFrom(literal, type, subject, sink);
    }
    if (type.kind() == TypeKind::List && literal.is(Json::Kind::Array)) {
        return listFrom(literal, type, subject, sink);
    }
    std::optional<Value> value = valueFrom(literal, type);
    if (!value) {
        std::string found(describe(literal.kind()));
        if (literal.is(Json::Kind::String)) {
            found = formatted("{q}{}", literal.text(),
                              sink.suggest(literal.text(), {type.enumValues().begin(), type.enumValues().end()}));
        } else if (literal.is(Json::Kind::Number)) {
            found = literal.shown();
        }
        sink.error(literal.place(), "{} must be {}, not {}", subject, expectation(type), found);
    }
    return value;
}

const RecordField* findField(const Type& record, const JsonMember& member, ProblemSink& sink) {
    const RecordField* field = record.findField(member.key);
    if (field == nullptr) {
        sink.error(member.place, "{} has no field {q}{}", withArticle(record), member.key,
                   sink.suggest(member.key, detail::namesOf(record.fields())));
    }
    return field;
}

Json writeParts(const Value& value, const Type& type, Json (*writePart)(const Value&, const Type&)) {
    Json json = type.kind() == TypeKind::Record ? Json::object() : Json::array();
    for (std::size_t index = 0; const Value& part : partsOf(value)) {
        if (index < type.fields().size()) {
            json.set(type.fields()[index].name, writePart(part, type.fields()[index].type));
        } else {
            json.push(writePart(part, type.item()));
        }
        ++index;
    }
    return json;
}

std::optional<Value> readQuietly(const Json& literal, const Type& type) {
    Problems unwanted;
    ProblemSink sink(unwanted, {});
    return readLiteral(literal, type, {}, sink);
}

Json writeLiteral(const Value& value, const Type& type) {
    struct Writer {
        const Type* type;

        Json operator()(bool flag) const { return flag; }
        Json operator()(std::int32_t whole) const {
            const auto index = static_cast<std::size_t>(whole);
            const bool hasName = index < type->enumValues().size() && !type->enumValues()[index].empty();
            return hasName ? Json(type->enumValues()[index]) : Json(whole);
        }
        Json operator()(double number) const { return number; }
        Json operator()(Name name) const { return name.text(); }
        Json operator()(Vec2 v) const { return Json::array({v.x, v.y}); }
        Json operator()(const Vec3& v) const { return Json::array({v.x, v.y, v.z}); }
        Json operator()(Entity entity) const { return entity ? Json(std::to_string(entity.id)) : Json(); }
        Json operator()(const Compound& parts) const { return writeParts(parts, *type, writeLiteral); }
    };
    return std::visit(Writer{&type}, value);
}

} // namespace copse
