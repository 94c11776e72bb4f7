#pragma once

#include "workbench/workbench.h"

namespace copse::editor {

class ProblemsPanel;

struct AuthoringMenus {
    QMenu* edit;
    QMenu* node;
    QMenu* go;
};

/// Editing and finding: those menus, and the Nodes, Inspector, Problems and Find panels.
ProblemsPanel& installAuthoring(const Workbench& bench, const AuthoringMenus& menus);

/// Lists the Subtree nodes that run a file.
void findUsesOfTree(const Workbench& bench, const std::string& path);

} // namespace copse::editor
