#pragma once

#include <QComboBox>
#include <QLabel>
#include <QListWidget>

#include <functional>

class QLineEdit;
class QToolButton;

namespace copse::editor {

/// A label that never reads its text as HTML. `role` picks its look in editor.qss.
QLabel* plainLabel(const QString& text, const char* role = "");

/// The same, wrapped to whatever width it is given.
QLabel* wrappingLabel(const char* role, const QString& text = {});

/// A button for a command that shows only its icon.
QToolButton* quietButton(QAction* action);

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

/// Either of the two keys.
bool isReturn(const QKeyEvent& event);
bool typesText(const QKeyEvent& event);

/// Call from `event` to keep the window's shortcuts off some keys. Gives whether the event was such an offer.
bool claimsKeys(QEvent& event, std::initializer_list<Qt::Key> keys);

/// Text to show quietly at the end of a row, in a view with a `rowDelegate`.
inline constexpr int kAsideRole = Qt::UserRole + 100;
QAbstractItemDelegate* rowDelegate(QObject* parent);

/// Scrolling past it must not change it.
class DropDown : public QComboBox {
public:
    DropDown();

protected:
    void wheelEvent(QWheelEvent* event) override;
    /// Ends a text that is too long in an ellipsis, where Qt would cut it through a letter.
    void initStyleOption(QStyleOptionComboBox* option) const override;
};

/// A list that says why it is empty.
class HintedList : public QListWidget {
public:
    explicit HintedList(QString hint, QWidget* parent = nullptr);

    /// A row that names those below it and cannot be chosen.
    void addHeading(const QString& title);
    QListWidgetItem* addRow(const QIcon& icon, const QString& title, const QString& aside = {});
    /// Calls `add` with each index below `count`, up to as many as a list can take; a last row counts the others.
    void addCapped(std::size_t count, const std::function<void(std::size_t)>& add);
    void setHint(const QString& hint);
    /// For a click on a row, or Return.
    void onChosen(const std::function<void(const QListWidgetItem*)>& choose);

    /// Lets rows be dragged out. `payloadOf` gives what a row carries.
    void allowDragging(const char* mimeType, std::function<QByteArray(const QListWidgetItem&)> payloadOf);
    /// Takes Up, Down and the page keys on behalf of a search box. Gives whether the event was one of them.
    bool steer(QEvent& event);

protected:
    void paintEvent(QPaintEvent* event) override;
    void startDrag(Qt::DropActions supported) override;

private:
    QString hint_;
    QString mimeType_;
    std::function<QByteArray(const QListWidgetItem&)> payloadOf_;
};

/// Fills a panel with a search box above a list, and gives the box. Return in it activates the current row.
QLineEdit* addSearchAbove(HintedList& list, QWidget& panel, const QString& prompt);

/// Fills a panel with a row of controls above a list. `stretched` takes the spare width.
void addBarAbove(HintedList& list, QWidget& panel, const QList<QWidget*>& controls, const QWidget* stretched);

/// Paints a quiet message in the middle of an empty view.
void paintHint(QWidget& view, const QString& hint);

} // namespace copse::editor
