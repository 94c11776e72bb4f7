#pragma once

#include <QFrame>
#include <QIcon>
#include <QPointer>

#include <functional>
#include <vector>

class QLabel;
class QLineEdit;

namespace copse::editor {

class HintedList;

struct Choice {
    QString title;
    std::function<void()> take{};
    QIcon icon{};
    QString aside{};       ///< A few quiet words at the end of the row.
    QString help{};        ///< Shown while it is the current one.
    QString heading{};     ///< Choices with the same one are listed under it.
    std::string subject{}; ///< What it stands for, such as a type's name.
    int score = 1;
};
using Choices = std::vector<Choice>;

/// Drops those that scored nothing, and puts the best first. With nothing typed they keep their order and headings.
Choices ranked(Choices choices, const QString& typed);
/// The same, scoring each by its title.
Choices matching(Choices choices, const QString& typed);

/// A search box over a list that floats in a window until something is chosen. It deletes itself.
class Picker : public QFrame {
    Q_OBJECT

public:
    using Source = std::function<Choices(const QString& typed)>;

    /// Its top left corner goes as near to `at`, a point in `owner`, as the window allows.
    static void open(QWidget& owner, QPoint at, const QString& prompt, Source source, const QString& typed = {});
    /// Wider, and at the top of the window.
    static void openCentred(QWidget& window, const QString& prompt, Source source);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Picker(QWidget& owner, const QString& prompt, Source source, const QString& typed);

    void showAt(QPoint corner, int wantedWidth);
    void refresh();
    [[nodiscard]] int wantedHeight() const;
    [[nodiscard]] const Choice* current() const;
    void take();
    void dismiss();

    Source source_;
    QPointer<QWidget> owner_;
    Choices choices_;
    QPointer<QWidget> formerFocus_;
    QLineEdit* search_;
    HintedList* list_;
    QLabel* help_;
};

} // namespace copse::editor
