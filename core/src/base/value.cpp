#include <copse/tools/reading.h>
#include <copse/value.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace copse {
namespace {

constexpr std::array<std::string_view, 8> kBuiltinNames{"bool", "int",  "float",  "string",
                                                        "vec2", "vec3", "entity", "trigger"};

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

struct Type::Declared {
    std::string name;
    std::vector<std::string> values;
    std::map<std::string, std::int32_t, std::less<>> positions{};
};

std::optional<std::int32_t> Type::findEnumValue(std::string_view value) const {
    if (!declared_) {
        return std::nullopt;
    }
    const auto found = declared_->positions.find(value);
    return found != declared_->positions.end() ? std::optional(found->second) : std::nullopt;
}

Type Type::enumeration(std::string name, std::vector<std::string> values) {
    Type type(TypeKind::Enum);
    Declared declared{std::move(name), std::move(values)};
    for (std::int32_t position = 0; const std::string& value : declared.values) {
        declared.positions.emplace(value, position++);
    }
    type.declared_ = std::make_shared<const Declared>(std::move(declared));
    return type;
}

Type Type::handle(std::string name) {
    Type type(TypeKind::Handle);
    type.declared_ = std::make_shared<const Declared>(Declared{std::move(name), {}});
    return type;
}

const std::vector<Type>& Type::builtins() {
    static const std::vector<Type> types{TypeKind::Bool, TypeKind::Int,  TypeKind::Float,  TypeKind::String,
                                         TypeKind::Vec2, TypeKind::Vec3, TypeKind::Entity, TypeKind::Trigger};
    return types;
}

std::string_view Type::name() const {
    if (declared_) {
        return declared_->name;
    }
    const auto index = static_cast<std::size_t>(kind_);
    return index < kBuiltinNames.size() ? kBuiltinNames[index] : "";
}

const std::vector<std::string>& Type::enumValues() const {
    static const std::vector<std::string> none;
    return declared_ ? declared_->values : none;
}

bool operator==(const Type& left, const Type& right) {
    return left.kind_ == right.kind_ && (left.declared_ == right.declared_ ||
                                         (left.name() == right.name() && left.enumValues() == right.enumValues()));
}

Value zeroValue(const Type& type) {
    switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::Trigger: return false;
    case TypeKind::Int:
    case TypeKind::Enum: return 0;
    case TypeKind::Float: return 0.0;
    case TypeKind::String: return Name();
    case TypeKind::Vec2: return Vec2{};
    case TypeKind::Vec3: return Vec3{};
    case TypeKind::Entity:
    case TypeKind::Handle: return Entity{};
    }
    return false;
}

std::optional<Value> convertValue(const Value& value, const Type& type) {
    if (const auto* whole = std::get_if<std::int32_t>(&value)) {
        if (type.kind() == TypeKind::Float) {
            return static_cast<double>(*whole);
        }
        if (type.kind() == TypeKind::Enum && static_cast<std::size_t>(*whole) >= type.enumValues().size()) {
            return std::nullopt;
        }
    }
    return value.index() == zeroValue(type).index() ? std::optional(value) : std::nullopt;
}

std::optional<Value> readLiteral(const Json& literal, const Type& type, std::string_view subject, ProblemSink& sink) {
    std::optional<Value> value = valueFrom(literal, type);
    if (!value) {
        std::string found(describe(literal.kind()));
        if (literal.is(Json::Kind::String)) {
            found = quote(literal.text()) +
                    sink.suggest(literal.text(), {type.enumValues().begin(), type.enumValues().end()});
        } else if (literal.is(Json::Kind::Number)) {
            found = literal.dump();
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
