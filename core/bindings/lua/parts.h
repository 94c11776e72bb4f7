#pragma once

#include "objects.h"

namespace copse::lua {

// Each makes its classes, and adds its functions to the module's table, which is on top of the stack.
void openRegistries(lua_State* lua);
void openPools(lua_State* lua);
void openSaves(lua_State* lua);

// Methods of an agent.
int saveAgent(lua_State* lua);
int restoreAgent(lua_State* lua);

} // namespace copse::lua
