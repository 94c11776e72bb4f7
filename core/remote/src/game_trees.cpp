#include "game_trees.h"

#include "debug/stand_in.h"
#include "document/export_file.h"
#include "messages.h"

#include <copse/export.h>

#include <algorithm>

namespace copse::remote {
namespace {

[[noreturn]] void refuse(std::string_view what, const Problems& problems) {
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    throw Garbled(std::string(what) + " cannot be read" + (error != problems.end() ? ": " + error->message : ""));
}

Program compileExport(const Json& exported, const std::string& role, const std::map<std::string, std::string>& paths) {
    const std::string text = exported.dump();
    Sources sources = sourcesHolding(text, role);
    sources.pathInExport = [&paths](const std::string& name) { return paths.contains(name) ? paths.at(name) : name; };
    // Only an export is sure to lead to no file.
    Result<Program> program = detail::isExport(exported) ? compileWithoutGame(role, sources) : Result<Program>();
    if (!program) {
        refuse("its tree " + quote(role), program.problems);
    }
    return *program;
}

} // namespace

GameTrees::GameTrees(Client::Locate locate) : locate_(std::move(locate)), registry_(std::make_shared<RegistryBase>()) {}

bool GameTrees::take(const Json& message) {
    const std::string& role = readText(message["role"]);
    const std::int64_t version = readTick(message["version"]);
    if (auto offered = offered_.extract(message["request"].integer())) {
        roles_.insert_or_assign(role, Version{version, offered.mapped()});
        return false;
    }
    addTypes(message["nodes"]);
    const Program exported = compileExport(message["export"], role, {});
    roles_.insert_or_assign(
        role, Version{version, locate_ ? compileExport(message["export"], role, locate_(role, exported)) : exported});
    return true;
}

std::int64_t GameTrees::offer(const Program& program) {
    offered_.emplace(++lastRequest_, program);
    return lastRequest_;
}

const Program& GameTrees::ofVersion(const Json& version) const {
    for (const auto& [role, known] : roles_) {
        if (version.isInteger() && known.number == version.integer()) {
            return known.program;
        }
    }
    throw Garbled("it speaks of a tree that it has not sent");
}

std::map<std::string, Program> GameTrees::byRole() const {
    std::map<std::string, Program> trees;
    for (const auto& [role, known] : roles_) {
        trees.emplace(role, known.program);
    }
    return trees;
}

std::vector<std::string> GameTrees::namesOf(const std::string& path) const {
    std::vector<std::string> names;
    for (const auto& [role, known] : roles_) {
        for (std::size_t file = 0; const std::string& name : namesInExport(known.program)) {
            if (known.program.files()[file++].path == path && std::ranges::find(names, name) == names.end()) {
                names.push_back(name);
            }
        }
    }
    return names;
}

void GameTrees::addTypes(const Json& nodeFile) {
    const Result<std::vector<NodeType>> types = readNodeFile(nodeFile.dump(), {});
    if (!types) {
        refuse("its node types", types.problems);
    }
    auto merged = std::make_shared<RegistryBase>(*registry_);
    for (const NodeType& type : *types) {
        if (!type.name.empty() && merged->find(type.name) == nullptr) {
            merged->add(type.name, type.kind, {}) = {.type = type, .tick = detail::inertHook()};
            registry_ = merged;
        }
    }
}

} // namespace copse::remote
