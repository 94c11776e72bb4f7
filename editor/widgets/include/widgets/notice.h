#pragma once

#include <QFrame>

#include <functional>
#include <vector>

class QLabel;

namespace copse::editor {

/// A line of text with buttons, across its parent. It floats, so that nothing moves under the pointer when it comes
/// and goes.
class Notice : public QFrame {
public:
    struct Button {
        QString title;
        std::function<void()> press;
    };

    Notice(const char* name, QWidget* parent);

    /// An empty text hides it.
    void say(const QString& text, const std::vector<Button>& buttons = {});

private:
    QLabel* text_;
    QStringList titles_;
    std::vector<Button> buttons_;
};

} // namespace copse::editor
