#include "hooks.h"
#include "parts.h"

namespace copse::lua {
namespace {

constexpr const char* kWriter = "copse.saveWriter";
constexpr const char* kReader = "copse.saveReader";

/// An entry of a table of agents and groups, as `lua_next` leaves it on the stack.
struct Entry {
    const char* name;
    const Agent* agent;
    copse_group* group;
};

Entry entryAtTop(lua_State* lua) {
    const auto* agent = static_cast<const Agent*>(luaL_testudata(lua, -1, kAgent));
    const auto* group = static_cast<const Box<copse_group>*>(luaL_testudata(lua, -1, kGroup));
    if (lua_type(lua, -2) != LUA_TSTRING || (agent == nullptr && group == nullptr)) {
        luaL_error(lua, "a table of agents and groups by name expected");
    }
    return {lua_tostring(lua, -2), agent, group != nullptr ? group->handle : nullptr};
}

int save(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Box<copse_save_writer>* writer = pushBox<copse_save_writer>(lua, kWriter);
    writer->handle = copse_save_writer_new();
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        const auto [name, agent, group] = entryAtTop(lua);
        check(lua, agent != nullptr ? copse_save_agent(writer->handle, name, agent->pool->handle, agent->id)
                                    : copse_save_group(writer->handle, name, group));
    }
    char* text = copse_save_text(writer->handle);
    emptyBox(*writer, copse_save_writer_free); // Now, since the collector cannot see how large it is.
    return pushOwnedText(lua, text);
}

/// Adds the warnings to the string at `warnings`.
bool restoreEach(lua_State* lua, const copse_save_reader* reader, bool wantsAgents, int warnings) {
    for (lua_pushnil(lua); lua_next(lua, 2) != 0; lua_pop(lua, 1)) {
        const auto [name, agent, group] = entryAtTop(lua);
        if ((agent != nullptr) != wantsAgents) {
            continue;
        }
        if (agent != nullptr ? !withHooks(lua, copse_restore_agent, reader, name, agent->pool->handle, agent->id)
                             : !copse_restore_group(reader, name, group)) {
            return false;
        }
        if (*copse_warnings() != '\0') {
            lua_pushfstring(lua, "%s%s\n", lua_tostring(lua, warnings), copse_warnings());
            lua_replace(lua, warnings);
        }
    }
    return true;
}

/// Ends what the agents are doing before any group is restored, since their hooks may write its keys.
bool haltEach(lua_State* lua) {
    for (lua_pushnil(lua); lua_next(lua, 2) != 0; lua_pop(lua, 1)) {
        const Agent* agent = entryAtTop(lua).agent;
        if (agent != nullptr && !withHooks(lua, copse_agent_halt, agent->pool->handle, agent->id)) {
            return false;
        }
    }
    return true;
}

/// Checked before any agent is halted. An empty group is a harmless place to try a group's restore.
bool hasEveryGroup(lua_State* lua, const copse_save_reader* reader) {
    bool hasAll = true;
    for (lua_pushnil(lua); lua_next(lua, 2) != 0; lua_pop(lua, 1)) {
        if (const Entry entry = entryAtTop(lua); hasAll && entry.group != nullptr) {
            copse_group* empty = copse_group_new();
            hasAll = copse_restore_group(reader, entry.name, empty);
            copse_group_free(empty);
        }
    }
    return hasAll;
}

bool hasGroup(lua_State* lua) {
    bool found = false;
    for (lua_pushnil(lua); lua_next(lua, 2) != 0; lua_pop(lua, 1)) {
        found = entryAtTop(lua).group != nullptr || found;
    }
    return found;
}

/// Gives `use` a reader of the first argument. It is freed at once, since the collector cannot see how large it is.
int withReader(lua_State* lua, int (*use)(lua_State*, const copse_save_reader*)) {
    std::size_t size = 0;
    const char* bytes = luaL_checklstring(lua, 1, &size);
    Box<copse_save_reader>* reader = pushBox<copse_save_reader>(lua, kReader);
    reader->handle = copse_save_read(bytes, size, nullptr);
    const int results = reader->handle != nullptr ? use(lua, reader->handle) : pushFailure(lua);
    emptyBox(*reader, copse_save_reader_free);
    return results;
}

int pushSavedAgents(lua_State* lua, const copse_save_reader* reader) {
    lua_newtable(lua);
    for (std::size_t index = 0; index < copse_saved_agent_count(reader); ++index) {
        lua_pushstring(lua, copse_saved_tree_name(reader, index));
        lua_setfield(lua, -2, copse_saved_agent_name(reader, index));
    }
    return 1;
}

int restoreAll(lua_State* lua, const copse_save_reader* reader) {
    lua_pushboolean(lua, 1);
    lua_pushliteral(lua, "");
    const int warnings = lua_gettop(lua);
    // Groups before agents, since the halt hooks of what was saved may use their keys.
    if (!hasEveryGroup(lua, reader) || (hasGroup(lua) && !haltEach(lua)) ||
        !restoreEach(lua, reader, false, warnings) || !restoreEach(lua, reader, true, warnings)) {
        return pushFailure(lua);
    }
    if (*lua_tostring(lua, warnings) != '\0') {
        return 2;
    }
    lua_pop(lua, 1);
    return 1;
}

int savedAgents(lua_State* lua) {
    return withReader(lua, pushSavedAgents);
}

int restore(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TTABLE);
    return withReader(lua, restoreAll);
}

/// Turns the first argument into a table of that one agent, under the name that C++ uses too.
void wrapAgent(lua_State* lua) {
    luaL_checkudata(lua, 1, kAgent);
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, "agent");
    lua_replace(lua, 1);
}

} // namespace

int saveAgent(lua_State* lua) {
    wrapAgent(lua);
    return save(lua);
}

int restoreAgent(lua_State* lua) {
    luaL_checkstring(lua, 2);
    wrapAgent(lua);
    lua_settop(lua, 2);
    lua_insert(lua, 1);
    return restore(lua);
}

void openSaves(lua_State* lua) {
    static constexpr luaL_Reg kNoMethods{nullptr, nullptr};
    addClass(lua, kWriter, &kNoMethods, freeBox<copse_save_writer, copse_save_writer_free, kWriter>);
    addClass(lua, kReader, &kNoMethods, freeBox<copse_save_reader, copse_save_reader_free, kReader>);
    lua_pushcfunction(lua, save);
    lua_setfield(lua, -2, "save");
    lua_pushcfunction(lua, restore);
    lua_setfield(lua, -2, "restore");
    lua_pushcfunction(lua, savedAgents);
    lua_setfield(lua, -2, "saved_agents");
}

} // namespace copse::lua
