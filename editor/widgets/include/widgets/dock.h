#pragma once

#include <QDockWidget>

class QLabel;

namespace copse::editor {

/// A movable panel with a quiet title, which it drops while a tab already names it.
class Dock : public QDockWidget {
    Q_OBJECT

public:
    /// `name` is how the saved layout knows it.
    Dock(const char* name, const QString& title, QWidget* content, QWidget* parent);

    void setTitle(const QString& title);
    /// Puts a widget at the far end of the title bar.
    void addToTitleBar(QWidget* widget);
    void addButton(QAction* command, const char* icon);
    void addBelowContent(QWidget* addition);
    /// Shows it, in front of any that share its place.
    void bringUp();

private:
    void refreshTitleBar();

    QLabel* title_;
};

} // namespace copse::editor
