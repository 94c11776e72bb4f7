#pragma once

#include "objects.h"

#include <cstdint>

namespace copse::lua {

/// A vector is a table with `x`, `y` and `z`, and an enum is its name. An entity is nil or a number; one that this
/// Lua's numbers cannot hold is a decimal string.
void pushValue(lua_State* lua, const copse_value& value);

/// Reads a value for a place of that type, or raises an error. Its text lives as long as the Lua value.
copse_value valueAt(lua_State* lua, int index, std::int32_t type, const char* name);

/// As `valueAt` wants it, for a type's name. `index` tells an enum's value from a handle.
std::int32_t typeNamed(lua_State* lua, const char* name, int index);

} // namespace copse::lua
