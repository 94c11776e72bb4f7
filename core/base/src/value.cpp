#include <copse/value.h>

#include <copse/base/values.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace copse {
namespace {

constexpr std::array<std::string_view, 8> kBuiltinNames{"bool", "int",  "float",  "string",
                                                        "vec2", "vec3", "entity", "trigger"};

} // namespace

struct Type::Declared {
    std::string name;
    std::vector<std::string> values;
    std::vector<FormerName> formerNames{};
    std::map<std::string, std::int32_t, std::less<>> positions{};
};

std::optional<std::int32_t> Type::findEnumValue(std::string_view value) const {
    if (!declared_) {
        return std::nullopt;
    }
    const auto found = declared_->positions.find(value);
    return found != declared_->positions.end() ? std::optional(found->second) : std::nullopt;
}

Type Type::enumeration(std::string name, std::vector<std::string> values, std::vector<FormerName> formerNames) {
    Type type(TypeKind::Enum);
    Declared declared{std::move(name), std::move(values), std::move(formerNames)};
    for (std::int32_t position = 0; const std::string& value : declared.values) {
        declared.positions.emplace(value, position++);
    }
    for (const FormerName& former : declared.formerNames) {
        if (const auto present = declared.positions.find(former.value); present != declared.positions.end()) {
            declared.positions.emplace(former.formerly, present->second);
        }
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

const std::vector<FormerName>& Type::formerNames() const {
    static const std::vector<FormerName> none;
    return declared_ ? declared_->formerNames : none;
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

std::string withArticle(const Type& type) {
    const bool vowel = type.name().substr(0, 1).find_first_of("aeiouAEIOU") == 0;
    return (vowel ? "an " : "a ") + std::string(type.name());
}

} // namespace copse
