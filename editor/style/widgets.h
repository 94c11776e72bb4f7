#pragma once

#include <QLabel>
#include <QListWidget>

namespace copse::editor {

/// A label that never reads its text as HTML. `role` picks its look in editor.qss.
QLabel* plainLabel(const QString& text, const char* role = "", QWidget* parent = nullptr);

/// Text for a tooltip, which would otherwise guess whether it is HTML.
QString plainTooltip(const QString& text);

/// Text for a tab or a menu, which would otherwise take "&" for a shortcut.
QString plainMenuText(QString text);

/// Changes a property that editor.qss selects on.
void setStyleProperty(QWidget& widget, const char* name, const QVariant& value);

/// A field commits when it loses the focus, which a shortcut, a menu or a tab does not make it do. This does.
void commitTyping();

/// Whether a text field is being offered the undo or redo shortcut. With nothing typed, it should leave it to the tree.
bool asksForUndo(const QEvent& event);

/// A list that says why it is empty.
class HintedList : public QListWidget {
public:
    explicit HintedList(QString hint, QWidget* parent = nullptr);

    /// A row that names those below it and cannot be chosen.
    void addHeading(const QString& title);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString hint_;
};

/// Paints a quiet message in the middle of an empty view.
void paintHint(QWidget& view, const QString& hint);

} // namespace copse::editor
