// The keys of agents and groups.

#include "handles.h"

#include <copse/base/messages.h>
#include <copse/base/text.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/program_access.h>

using namespace copse;
using namespace copse::c;

namespace {

template <class Keys>
void failWithUnknownKey(std::string_view name, const Keys& keys) {
    failWith("unknown blackboard key " + quote(name) + suggestion(name, detail::namesOf(keys)));
}

struct AgentKey {
    PooledAgent agent;
    KeyPosition index = 0;

    [[nodiscard]] const Type& type() const { return agent.program().keys()[index].type; }
};

std::optional<AgentKey> findAgentKey(copse_pool* pool, copse_agent agent, const char* name) {
    const AgentId id = findAgent(pool, agent);
    if (!id || !isGiven(name, "the key")) {
        return std::nullopt;
    }
    const PooledAgent view = pool->agents.agent(id);
    if (const std::optional<KeyPosition> index = detail::ProgramAccess::code(view.program()).findKey(name)) {
        return AgentKey{view, *index};
    }
    failWithUnknownKey(name, view.program().keys());
    return std::nullopt;
}

const Type* findGroupKeyType(const copse_group* group, const char* name) {
    if (!isGiven(group, "the group") || !isGiven(name, "the key")) {
        return nullptr;
    }
    const auto* found = detail::GroupAccess::findKey(*group->group, name);
    if (found == nullptr) {
        failWithUnknownKey(name, detail::GroupAccess::keys(*group->group));
        return nullptr;
    }
    return &found->type;
}

} // namespace

bool copse_agent_get(copse_pool* pool, copse_agent agent, const char* key, copse_value* value) {
    return guarded([&] {
        const std::optional<AgentKey> found = findAgentKey(pool, agent, key);
        if (!found || !isGiven(value, "the place for the value")) {
            return false;
        }
        *value = toC(found->agent.get(found->index), found->type());
        return true;
    });
}

bool copse_agent_set(copse_pool* pool, copse_agent agent, const char* key, copse_value value) {
    return guarded([&] {
        std::optional<AgentKey> found = findAgentKey(pool, agent, key);
        if (!found) {
            return false;
        }
        const std::optional<Value> fitted = fromC(value, found->type(), key, &pool->texts.store());
        const bool isSet = fitted && found->agent.set(found->index, *fitted);
        pool->texts.sweepIfDue();
        return isSet;
    });
}

copse_group* copse_group_new() {
    return guarded([] { return new copse_group; });
}

void copse_group_free(copse_group* group) {
    delete group;
}

bool copse_group_get(const copse_group* group, const char* key, copse_value* value) {
    return guarded([&] {
        const Type* type = findGroupKeyType(group, key);
        if (type == nullptr || !isGiven(value, "the place for the value")) {
            return false;
        }
        *value = toC(group->group->get(key).value_or(false), *type);
        return true;
    });
}

bool copse_group_set(copse_group* group, const char* key, copse_value value) {
    return guarded([&] {
        const Type* type = findGroupKeyType(group, key);
        const std::optional<Value> fitted =
            type != nullptr ? fromC(value, *type, key, &group->texts.store()) : std::nullopt;
        const bool isSet = fitted && group->group->set(key, *fitted);
        if (isSet) {
            group->texts.sweepIfDue();
        }
        return isSet;
    });
}

void copse_group_clear_triggers(copse_group* group) {
    if (group != nullptr) {
        group->group->clearTriggers();
    }
}
