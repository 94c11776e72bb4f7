#pragma once

#include "transport.h"
#include <copse/runtime/pool_state.h>

#include <unordered_map>

namespace copse::remote {

/// Names a pool's trees and agents for one editor, and keeps that editor told of them.
class AgentDirectory {
public:
    struct Role {
        std::uint32_t treeId = 0;
        std::string name;
        Program program;
        std::int64_t version = 0;
    };

    AgentDirectory(PoolBase& pool, Connection& editor)
        : pool_(&pool), inside_(&detail::PoolState::of(pool)), editor_(&editor) {}

    /// Sends the trees that are new.
    void tellOfTrees();
    /// The editor has this one, since it gave it in that request, so it is only acknowledged.
    void expect(const Program& program, const Json& request) { expected_.emplace(program, request); }
    /// Sends who has come and gone. Gives false if nobody has.
    bool tellOfAgents();

    [[nodiscard]] const std::vector<Role>& roles() const { return roles_; }
    /// Goes up with each new tree.
    [[nodiscard]] std::int64_t lastVersion() const { return lastVersion_; }
    /// Null for one that no role runs now.
    [[nodiscard]] Json versionOf(const Program& program) const;

    /// For an agent in the pool, or one that has left it since the last `tellOfAgents`. No two have the same.
    const std::string& nameOf(AgentId id);
    /// None if it is not there.
    [[nodiscard]] AgentId find(const std::string& name) const;

private:
    struct Member {
        AgentId id;
        std::string name;
        std::uint32_t treeIdTold = 0;
    };

    const std::string& roleOf(AgentId id);

    PoolBase* pool_;
    detail::PoolState* inside_;
    Connection* editor_;
    std::optional<std::pair<Program, Json>> expected_;
    std::vector<Role> roles_;
    std::int64_t lastVersion_ = 0;
    std::optional<std::uint64_t> treesToldAt_; ///< As the pool counts changes.
    std::optional<std::uint64_t> agentsToldAt_;
    std::unordered_map<std::uint32_t, Member> members_; ///< By serial.
    std::unordered_map<std::string, AgentId> byName_;
};

} // namespace copse::remote
