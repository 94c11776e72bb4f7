#pragma once

#include "shell/commands.h"

namespace copse::editor {

class FileCommands;
class Preferences;

/// The parts of the window that commands work. They all last as long as the window does.
struct Parts {
    Workspace* workspace;
    Preferences* preferences;
    TreeTabs* tabs;
    Commands* commands;
    FileCommands* files;
    /// Brings a dock up and gives it the keyboard.
    std::function<QWidget*(const char* dock)> focusPanel;
    /// See Inspector::focusField.
    std::function<void(const QString& row)> inspect;
};

void fillFileMenu(QMenu& menu, const Parts& parts);
void fillEditMenu(QMenu& menu, const Parts& parts);
void fillNodeMenu(QMenu& menu, const Parts& parts);
void fillGoMenu(QMenu& menu, const Parts& parts);

void popUpCanvasMenu(const Parts& parts, QPoint pixel);
void popUpKeyMenu(const Parts& parts, QPoint globalPosition);
/// `path` is empty for the list's background.
void popUpFileMenu(const Parts& parts, const std::string& path, QPoint globalPosition);

/// Lists the Subtree nodes that run a file.
void findUsesOfTree(const Parts& parts, const std::string& path);

} // namespace copse::editor
