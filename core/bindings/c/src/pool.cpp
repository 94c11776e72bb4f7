// Pools, their agents, groups, and the editor's link.

#include "handles.h"

#include "base/text.h"
#include "runtime/group_access.h"

#include <copse/tools/reading.h>

#include <algorithm>
#include <utility>

using namespace copse;
using namespace copse::c;

namespace {

constexpr unsigned kSerialShift = 32;

copse_agent pack(AgentId id) {
    return id ? (copse_agent{id.serial} << kSerialShift) | id.slot : 0;
}

AgentId unpack(copse_agent agent) {
    return {static_cast<std::uint32_t>(agent), static_cast<std::uint32_t>(agent >> kSerialShift)};
}

std::uint16_t needEvery(std::int32_t every) {
    if (every < COPSE_ONLY_ALONE || std::cmp_greater(every, std::numeric_limits<std::uint16_t>::max())) {
        throw std::invalid_argument("an agent cannot have a turn on one in " + std::to_string(every) + " ticks");
    }
    return static_cast<std::uint16_t>(every == COPSE_ONLY_ALONE ? 0 : std::max(every, 1));
}

template <class Keys>
[[noreturn]] void refuseKey(std::string_view name, const Keys& keys) {
    throw std::invalid_argument("unknown blackboard key " + quote(name) + suggestion(name, detail::namesOf(keys)));
}

KeyIndex needKey(const Program& program, const char* name) {
    const std::optional<KeyIndex> key = program.findKey(needText(name, "the key"));
    if (!key) {
        refuseKey(name, program.keys());
    }
    return *key;
}

const Type& typeOfKey(const copse_group* group, const char* name) {
    const auto& keys = detail::GroupAccess::keys(*need(group, "the group").group);
    const auto found = std::ranges::find_if(
        keys, [wanted = needText(name, "the key")](const auto& key) { return key.name == wanted; });
    if (found == keys.end()) {
        refuseKey(name, keys);
    }
    return found->type;
}

} // namespace

AgentId copse::c::needAgent(const copse_pool* pool, copse_agent agent) {
    if (!need(pool, "the pool").agents.contains(unpack(agent))) {
        throw std::invalid_argument("the agent is not in the pool");
    }
    return unpack(agent);
}

copse_pool* copse_pool_new(void (*release)(void* context)) {
    return guarded([release] {
        auto* pool = new copse_pool;
        pool->release = release;
        return pool;
    });
}

void copse_pool_free(copse_pool* pool) {
    if (pool != nullptr && pool->callsInHand > 0) {
        pool->isFreed = true;
    } else {
        delete pool;
    }
}

bool copse_pool_reserve(copse_pool* pool, const copse_tree* tree, size_t count) {
    return succeeds([&] {
        if (count > std::numeric_limits<std::uint32_t>::max()) {
            throw std::invalid_argument("a pool cannot hold so many agents");
        }
        need(pool, "the pool").agents.reserve(need(tree, "the tree").tree, count);
    });
}

copse_agent copse_pool_spawn(copse_pool* pool, const copse_tree* tree, void* context,
                             const copse_spawn_options* options) {
    return guarded([&] {
        const copse_spawn_options given = options != nullptr ? *options : copse_spawn_options{};
        const std::uint16_t every = needEvery(given.every);
        const Tree<Subject>& program = need(tree, "the tree").tree;
        Pool<Subject>& agents = need(pool, "the pool").agents;
        return pack(agents.spawn(
            program, {context, pool->release, pool->isFreed},
            {textOr(given.name), given.seed != nullptr ? std::optional(*given.seed) : std::nullopt, every}));
    });
}

bool copse_pool_tick(copse_pool* pool, double seconds) {
    return runsHooks(pool, [&] { pool->agents.tick(seconds); });
}

bool copse_pool_reload(copse_pool* pool, const copse_tree* from, const copse_tree* to) {
    return runsHooks(pool,
                     [&] { require(pool->agents.reload(need(from, "the tree").tree, need(to, "the tree").tree)); });
}

size_t copse_pool_size(const copse_pool* pool) {
    return pool != nullptr ? pool->agents.size() : 0;
}

bool copse_pool_contains(const copse_pool* pool, copse_agent agent) {
    return pool != nullptr && pool->agents.contains(unpack(agent));
}

copse_agent copse_pool_current(const copse_pool* pool) {
    return pool != nullptr ? pack(pool->agents.current()) : 0;
}

bool copse_agent_tick(copse_pool* pool, copse_agent agent, double seconds) {
    return runsHooks(pool, [&] { pool->agents.tick(needAgent(pool, agent), seconds); });
}

bool copse_agent_status(copse_pool* pool, copse_agent agent, copse_status* status) {
    return succeeds([&] {
        const AgentId id = needAgent(pool, agent);
        need(status, "the place for the status") = static_cast<copse_status>(pool->agents.status(id));
    });
}

bool copse_agent_get(copse_pool* pool, copse_agent agent, const char* key, copse_value* value) {
    return succeeds([&] {
        const AgentId id = needAgent(pool, agent);
        const PooledAgent view = pool->agents.agent(id);
        const KeyIndex index = needKey(view.program(), key);
        need(value, "the place for the value") = toC(view.get(index), view.program().keys()[index].type);
    });
}

bool copse_agent_set(copse_pool* pool, copse_agent agent, const char* key, copse_value value) {
    return succeeds([&] {
        const AgentId id = needAgent(pool, agent);
        PooledAgent view = pool->agents.agent(id);
        const KeyIndex index = needKey(view.program(), key);
        view.set(index, fromC(value, view.program().keys()[index].type, key));
    });
}

bool copse_agent_set_every(copse_pool* pool, copse_agent agent, int32_t every) {
    return runsHooks(pool, [&] { pool->agents.setEvery(needAgent(pool, agent), needEvery(every)); });
}

bool copse_agent_join(copse_pool* pool, copse_agent agent, copse_group* group) {
    return succeeds([&] {
        const AgentId id = needAgent(pool, agent);
        if (auto& joined = pool->agents.context(id).groups;
            std::ranges::count(joined, need(group, "the group").group) == 0) {
            joined.push_back(group->group);
        }
        require(pool->agents.join(id, *group->group));
    });
}

bool copse_agent_halt(copse_pool* pool, copse_agent agent) {
    return runsHooks(pool, [&] { pool->agents.halt(needAgent(pool, agent)); });
}

bool copse_agent_swap(copse_pool* pool, copse_agent agent, const copse_tree* tree) {
    return runsHooks(pool,
                     [&] { require(pool->agents.swapTree(needAgent(pool, agent), need(tree, "the tree").tree)); });
}

bool copse_agent_remove(copse_pool* pool, copse_agent agent) {
    return runsHooks(pool, [&] { pool->agents.remove(needAgent(pool, agent)); });
}

copse_group* copse_group_new() {
    return guarded([] { return new copse_group; });
}

void copse_group_free(copse_group* group) {
    delete group;
}

bool copse_group_get(const copse_group* group, const char* key, copse_value* value) {
    return succeeds([&] {
        const Type& type = typeOfKey(group, key);
        need(value, "the place for the value") = toC(group->group->get(key).value_or(false), type);
    });
}

bool copse_group_set(copse_group* group, const char* key, copse_value value) {
    return succeeds([&] {
        const Type& type = typeOfKey(group, key);
        group->group->set(key, fromC(value, type, key));
    });
}

void copse_group_clear_triggers(copse_group* group) {
    if (group != nullptr) {
        group->group->clearTriggers();
    }
}

uint16_t copse_pool_listen(copse_pool* pool, const copse_listen_options* options) {
    return guarded([&] {
        const copse_listen_options given = options != nullptr ? *options : copse_listen_options{};
        if (given.port < COPSE_ANY_PORT || std::cmp_greater(given.port, std::numeric_limits<std::uint16_t>::max())) {
            throw std::invalid_argument(std::to_string(given.port) + " is not a port");
        }
        const auto port = static_cast<std::uint16_t>(given.port == 0 ? remote::kDefaultPort : std::max(given.port, 0));
        require(need(pool, "the pool")
                    .server.listen({textOr(given.game, "Game"), port, textOr(given.address, remote::kLoopback),
                                    textOr(given.token)}));
        return pool->server.port();
    });
}

bool copse_pool_stop_listening(copse_pool* pool) {
    return succeeds([pool] { need(pool, "the pool").server.close(); });
}

bool copse_pool_poll(copse_pool* pool) {
    bool mayTick = true;
    runsHooks(pool, [&] { mayTick = pool->server.poll(); });
    return mayTick;
}

bool copse_pool_has_edits(const copse_pool* pool) {
    return pool != nullptr && pool->server.hasEdits();
}

bool copse_pool_is_attached(const copse_pool* pool) {
    return pool != nullptr && pool->server.isAttached();
}
