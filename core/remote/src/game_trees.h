#pragma once

#include <copse/base/text.h>
#include <copse/json/json.h>
#include <copse/remote/client.h>

namespace copse::remote {

/// The trees and node types of a game, as the editor knows them.
class GameTrees {
public:
    explicit GameTrees(Client::Locate locate);

    /// Takes in a `tree` message. Gives false if it only acknowledges one that was offered.
    bool take(const Json& message);
    /// Gives the number of the request that sends it.
    std::int64_t offer(const std::string& role, const Program& program);
    /// For a request that was refused. Gives its role, if it sent a tree.
    std::optional<std::string> withdraw(const Json& request);

    /// Throws BadMessage unless a role runs that version.
    [[nodiscard]] const Program& ofVersion(const Json& version) const;
    [[nodiscard]] std::map<std::string, Program> byRole() const;
    /// What the game calls a tree file: one name for each way that its roles reach it.
    [[nodiscard]] std::vector<std::string> namesOf(const std::string& path) const;
    [[nodiscard]] const std::shared_ptr<const RegistryBase>& registry() const { return registry_; }

private:
    struct Version {
        std::int64_t number = 0;
        Program program;
    };

    void addTypes(const Json& nodeFile, const Program& exported);

    Client::Locate locate_;
    std::map<std::string, Version> roles_;
    std::map<std::int64_t, std::pair<std::string, Program>> offered_; ///< With their roles, by request.
    std::int64_t lastRequest_ = 0;
    std::shared_ptr<const RegistryBase> registry_;
};

} // namespace copse::remote
