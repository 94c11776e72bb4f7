#include "values.h"

#include <array>
#include <charconv>
#include <cstring>
#include <limits>

namespace copse::lua {
namespace {

constexpr std::array<const char*, 3> kAxes{"x", "y", "z"};
constexpr std::uint64_t kLargestExact = std::uint64_t{1} << 53U;

void pushEntity(lua_State* lua, std::uint64_t entity) {
    if (entity == 0) {
        lua_pushnil(lua);
    } else if (LUA_VERSION_NUM > 501 || entity <= kLargestExact) {
        lua_pushinteger(lua, static_cast<lua_Integer>(entity));
    } else {
        std::array<char, 24> digits{};
        std::to_chars(digits.data(), digits.data() + digits.size(), entity);
        lua_pushstring(lua, digits.data());
    }
}

std::uint64_t entityAt(lua_State* lua, int index, const char* name) {
    if (lua_isnoneornil(lua, index)) {
        return 0;
    }
#if LUA_VERSION_NUM > 501
    if (lua_isinteger(lua, index) != 0) {
        return static_cast<std::uint64_t>(lua_tointeger(lua, index));
    }
#endif
    if (lua_type(lua, index) == LUA_TNUMBER) {
        return static_cast<std::uint64_t>(integerAt(lua, index, name, 0, kLargestExact));
    }
    const char* digits = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    const char* end = digits + std::strlen(digits);
    std::uint64_t entity = 0;
    if (const auto read = std::from_chars(digits, end, entity); read.ec != std::errc() || read.ptr != end) {
        luaL_error(lua, "\"%s\" is an entity or a handle: nil, a whole number or a decimal string", name);
    }
    return entity;
}

/// From `{x = 1, y = 2}` or `{1, 2}`.
double axisAt(lua_State* lua, int index, int axis, const char* name) {
    lua_getfield(lua, index, kAxes.at(axis));
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_rawgeti(lua, index, axis + 1);
    }
    if (lua_type(lua, -1) != LUA_TNUMBER) {
        luaL_error(lua, "\"%s\" is a vector, and needs a number for %s", name, kAxes.at(axis));
    }
    const double number = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return number;
}

void expect(lua_State* lua, int index, int luaType, const char* name) {
    if (lua_type(lua, index) != luaType) {
        luaL_error(lua, "\"%s\" takes a %s, not %s", name, lua_typename(lua, luaType), luaL_typename(lua, index));
    }
}

} // namespace

void pushValue(lua_State* lua, const copse_value& value) {
    switch (value.type) {
    case COPSE_BOOL: lua_pushboolean(lua, value.integer); return;
    case COPSE_INT: lua_pushinteger(lua, value.integer); return;
    case COPSE_FLOAT: lua_pushnumber(lua, value.x); return;
    case COPSE_STRING:
    case COPSE_ENUM: lua_pushstring(lua, value.text); return;
    case COPSE_ENTITY: pushEntity(lua, value.entity); return;
    default: break;
    }
    const std::array parts{value.x, value.y, value.z};
    const int size = value.type == COPSE_VEC2 ? 2 : 3;
    lua_createtable(lua, 0, size);
    for (int axis = 0; axis < size; ++axis) {
        lua_pushnumber(lua, parts.at(axis));
        lua_setfield(lua, -2, kAxes.at(axis));
    }
}

copse_value valueAt(lua_State* lua, int index, std::int32_t type, const char* name) {
    using Int = std::numeric_limits<std::int32_t>;
    switch (type) {
    case COPSE_BOOL: expect(lua, index, LUA_TBOOLEAN, name); return copse_bool(lua_toboolean(lua, index) != 0);
    case COPSE_INT: return copse_int(static_cast<std::int32_t>(integerAt(lua, index, name, Int::min(), Int::max())));
    case COPSE_FLOAT: expect(lua, index, LUA_TNUMBER, name); return copse_float(lua_tonumber(lua, index));
    case COPSE_STRING:
    case COPSE_ENUM: expect(lua, index, LUA_TSTRING, name); return copse_string(lua_tostring(lua, index));
    case COPSE_ENTITY: return copse_entity(entityAt(lua, index, name));
    default: break;
    }
    expect(lua, index, LUA_TTABLE, name);
    const double x = axisAt(lua, index, 0, name);
    const double y = axisAt(lua, index, 1, name);
    return type == COPSE_VEC2 ? copse_vec2(x, y) : copse_vec3(x, y, axisAt(lua, index, 2, name));
}

std::int32_t typeNamed(lua_State* lua, const char* name, int index) {
    static constexpr std::array kNames{"bool", "int", "float", "string", "vec2", "vec3", "entity", "trigger"};
    for (std::int32_t type = COPSE_BOOL; const char* each : kNames) {
        if (std::strcmp(each, name) == 0) {
            return type <= COPSE_ENTITY ? type : COPSE_BOOL;
        }
        ++type;
    }
    return lua_type(lua, index) == LUA_TSTRING ? COPSE_ENUM : COPSE_ENTITY;
}

} // namespace copse::lua
