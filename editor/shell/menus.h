#pragma once

#include "shell/commands.h"

namespace copse::editor {

class DocumentPanel;
class FileCommands;
class Preferences;
class RunCommands;

/// The parts of the window that commands work. They all last as long as the window does.
struct Parts {
    Workspace* workspace;
    LiveRun* run;
    Preferences* preferences;
    TreeTabs* tabs;
    Commands* commands;
    RunCommands* runs;
    FileCommands* files;
    /// Brings a dock up and gives it the keyboard.
    std::function<QWidget*(const char* dock)> focusPanel;
    /// See Inspector::focusField.
    std::function<void(const QString& row)> inspect;
    /// See Inspector::awaitTyping.
    std::function<void()> awaitTyping;
};

void fillFileMenu(QMenu& menu, const Parts& parts);
void fillEditMenu(QMenu& menu, const Parts& parts);
void fillNodeMenu(QMenu& menu, const Parts& parts);
void fillGoMenu(QMenu& menu, const Parts& parts);
void fillRunMenu(QMenu& menu, const Parts& parts);
void fillDebugMenu(QMenu& menu, const Parts& parts);

/// Makes the debugger's docks in a window, and gives the panels among them that are about the tree in front.
QList<DocumentPanel*> addDebugDocks(QWidget& window, const Parts& parts);
/// The same for tests, changes and conflicts, whose commands go in `menu`.
QList<DocumentPanel*> addReview(QWidget& window, QMenu& menu, const Parts& parts, const sim::WorldTypes& worlds);

/// Says that a file was written, or why not.
void tellOfWriting(const Parts& parts, const std::string& path, const Problems& problems, const QString& remark = {});

/// Asks for another tool's files and a folder, and opens what they become.
void importTrees(const Parts& parts);

/// Asks about a breakpoint. With no `index`, it is a new one.
void editBreakpoint(const Parts& parts, Breakpoint breakpoint, std::optional<std::size_t> index);

void popUpCanvasMenu(const Parts& parts, QPoint pixel);
void popUpKeyMenu(const Parts& parts, QPoint globalPosition);
/// `path` is empty for the list's background.
void popUpFileMenu(const Parts& parts, const std::string& path, QPoint globalPosition);

/// Lists the Subtree nodes that run a file.
void findUsesOfTree(const Parts& parts, const std::string& path);

} // namespace copse::editor
