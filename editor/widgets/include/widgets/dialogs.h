#pragma once

// The plain questions that commands ask.

#include <copse/problem.h>

#include <QMessageBox>

namespace copse::editor {

/// The text is never read as HTML. `titles` gives some of the buttons other words.
QMessageBox::StandardButton ask(QWidget* parent, const QString& text, QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton usual,
                                const std::vector<std::pair<QMessageBox::StandardButton, QString>>& titles = {});
bool confirmSave(QWidget* parent, const QString& warning);
void showProblems(QWidget* parent, const QString& headline, const Problems& problems);

/// For a long text that the user may want to search or copy.
void showReport(QWidget* parent, const QString& title, const QString& headline, const QString& report);

/// Absolute paths; none if the user called it off.
std::vector<std::string> chooseForeignFiles(QWidget* parent, const std::string& folder);

// Each gives an absolute path, or an empty one if the user called it off.
std::string chooseFile(QWidget* parent, const std::string& folder);
std::string chooseFolder(QWidget* parent, const QString& title, const std::string& folder);
/// The path gets `ending`, such as ".bt.json", since folder searches go by it.
std::string chooseNewFile(QWidget* parent, const QString& title, const std::string& suggested, const QString& kind,
                          const QString& ending);

} // namespace copse::editor
