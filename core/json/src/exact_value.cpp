#include <copse/json/exact_value.h>

#include <copse/base/numbers.h>
#include <copse/base/values.h>
#include <copse/json/encoding.h>
#include <copse/json/literals.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace copse::detail {
namespace {

using Limits = std::numeric_limits<double>;

constexpr std::array<std::pair<std::string_view, double>, 4> kSpecialFloats{
    {{"nan", Limits::quiet_NaN()}, {"inf", Limits::infinity()}, {"-inf", -Limits::infinity()}, {"-0", -0.0}}};

Json writeFloat(double number) {
    for (const auto& [name, special] : kSpecialFloats) {
        if (std::isnan(number) || std::bit_cast<std::uint64_t>(number) == std::bit_cast<std::uint64_t>(special)) {
            return name;
        }
    }
    return number;
}

std::optional<double> readFloat(const Json& json) {
    for (const auto& [name, special] : kSpecialFloats) {
        if (json.text() == name) {
            return special;
        }
    }
    return json.is(Json::Kind::Number) ? std::optional(json.number()) : std::nullopt;
}

std::optional<Value> readVector(const Json& json, std::size_t size) {
    std::array<double, 3> parts{};
    if (json.items().size() != size) {
        return std::nullopt;
    }
    for (std::size_t axis = 0; axis < size; ++axis) {
        const std::optional<double> part = readFloat(json.items()[axis]);
        if (!part) {
            return std::nullopt;
        }
        parts.at(axis) = *part;
    }
    return size == 2 ? Value(Vec2{parts[0], parts[1]}) : Value(Vec3{parts[0], parts[1], parts[2]});
}

std::optional<Value> readBytes(const Json& json, const MakeName& makeName) {
    std::string text;
    for (const Json& byte : json.items()) {
        if (!byte.isInteger() || byte.integer() < 0 || byte.integer() > 0xff) {
            return std::nullopt;
        }
        text += static_cast<char>(byte.integer());
    }
    return makeName ? makeName(text) : Name(text);
}

std::optional<Value> readExactRecord(const Json& json, const Type& type, const MakeName& makeName) {
    std::vector<Value> fields = partsOf(zeroValue(type));
    for (const JsonMember& member : json.members()) {
        const RecordField* field = type.findField(member.key);
        const std::optional<Value> value =
            field != nullptr ? readExact(member.value, field->type, makeName) : std::nullopt;
        if (!value) {
            return std::nullopt;
        }
        fields[field - type.fields().data()] = *value;
    }
    return json.is(Json::Kind::Object) ? std::optional<Value>(Compound::of(std::move(fields))) : std::nullopt;
}

std::optional<Value> readExactList(const Json& json, const Type& type, const MakeName& makeName) {
    if (!json.is(Json::Kind::Array) || (type.kind() == TypeKind::List && json.items().size() > type.capacity())) {
        return std::nullopt;
    }
    std::vector<Value> items;
    for (const Json& each : json.items()) {
        const std::optional<Value> item = readExact(each, type.item(), makeName);
        if (!item) {
            return std::nullopt;
        }
        items.push_back(*item);
    }
    return Compound::of(std::move(items));
}

} // namespace

Json writeExact(const Value& value, const Type& type) {
    if (std::holds_alternative<Compound>(value)) {
        return writeParts(value, type, writeExact);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return writeFloat(*number);
    }
    if (const auto* flat = std::get_if<Vec2>(&value)) {
        return Json::array({writeFloat(flat->x), writeFloat(flat->y)});
    }
    if (const auto* deep = std::get_if<Vec3>(&value)) {
        return Json::array({writeFloat(deep->x), writeFloat(deep->y), writeFloat(deep->z)});
    }
    Json literal = writeLiteral(value, type);
    if (const std::string& text = literal.text(); type.kind() == TypeKind::String && repairUtf8(text) != text) {
        Json::Array bytes;
        std::ranges::transform(text, std::back_inserter(bytes), [](unsigned char byte) { return Json(byte); });
        return bytes;
    }
    return literal;
}

std::optional<Value> readExact(const Json& json, const Type& type, const MakeName& makeName) {
    switch (type.kind()) {
    case TypeKind::Float: return readFloat(json);
    case TypeKind::Vec2: return readVector(json, 2);
    case TypeKind::Vec3: return readVector(json, 3);
    case TypeKind::Record: return readExactRecord(json, type, makeName);
    case TypeKind::List:
    case TypeKind::Event: return readExactList(json, type, makeName);
    default: break;
    }
    if (type.kind() == TypeKind::String && json.is(Json::Kind::String) && makeName) {
        return makeName(json.text());
    }
    if (type.kind() == TypeKind::String && json.is(Json::Kind::Array)) {
        return readBytes(json, makeName);
    }
    return readQuietly(json, type.kind() == TypeKind::Enum && json.isInteger() ? TypeKind::Int : type);
}

std::optional<std::uint64_t> readWide(const Json& json) {
    return parseNumber<std::uint64_t>(json.text());
}

} // namespace copse::detail
