#include "debug/role_trees.h"

#include <utility>

namespace copse::editor {

RoleTrees::RoleTrees(Workspace& workspace) : workspace_(&workspace) {
    connect(workspace_, &Workspace::treeMoved, this, &RoleTrees::onTreeMoved);
    connect(workspace_, &Workspace::sourceChanged, this, &RoleTrees::onSourceChanged);
}

void RoleTrees::load(sim::Setup setup) {
    const QSignalBlocker quiet(this);
    programs_.clear();
    builds_.clear();
    idleRoles_.clear();
    reassignedRoles_.clear();
    for (const sim::Role& role : setup.type->roles) {
        programs_.emplace(role.name, sim::idleProgram(*setup.type));
        idleRoles_.insert(role.name);
    }
    for (const auto& [role, path] : setup_.emplace(std::move(setup)).treePaths) {
        build(role, path);
    }
    sumUp();
}

void RoleTrees::assign(const std::string& role, const std::string& path) {
    if (setup_) {
        reassignedRoles_.insert(role);
        build(role, setup_->treePaths[role] = path);
        sumUp();
    }
}

void RoleTrees::onSourceChanged(const std::string& source) {
    if (!setup_) {
        return;
    }
    bool anyBuilt = false;
    for (const auto& [role, path] : setup_->treePaths) {
        if (source == path || builds_[role].reached.files.contains(source)) {
            build(role, path);
            anyBuilt = true;
        }
    }
    if (anyBuilt) {
        sumUp();
    }
}

void RoleTrees::onTreeMoved(const std::string& from, const std::string& to) {
    if (!setup_) {
        return;
    }
    // The world goes on running the tree that is being edited, under its new name.
    for (auto& [role, path] : setup_->treePaths) {
        if (path == from) {
            path = to;
        }
    }
}

void RoleTrees::build(const std::string& role, const std::string& path) {
    if (!setup_ || path.empty()) { // A recording has no tree for a role that stood still.
        return;
    }
    Build& latest = builds_[role] = {};
    Result<Program> program = workspace_->compile(path, *setup_->type->registry, latest.reached);
    latest.problems = std::move(program.problems);
    if (program) {
        programs_.insert_or_assign(role, *program);
        emit compiled(role, *program, idleRoles_.erase(role) + reassignedRoles_.erase(role) > 0);
    }
}

void RoleTrees::sumUp() {
    problems_.clear();
    trees_.clear();
    for (const auto& [role, latest] : builds_) {
        problems_.insert(problems_.end(), latest.problems.begin(), latest.problems.end());
        trees_.insert(latest.reached.trees.begin(), latest.reached.trees.end());
    }
    sortProblems(problems_);
    workspace_->setGame(setup_ ? setup_->type->registry : nullptr, trees_);
    emit settled();
}

} // namespace copse::editor
