#pragma once

#include <QTextEdit>

#include <functional>

namespace copse::editor {

/// A field over a card or a note. Return, or leaving it, takes the text; Escape does not. Either way it deletes itself.
class PlaceEditor : public QTextEdit {
    Q_OBJECT

public:
    /// `over` is in the canvas. A note's editor grows with its text, and Shift+Return starts a new line in it.
    PlaceEditor(QWidget* canvas, const QRectF& over, bool isNote, const QString& text,
                std::function<void(const QString&)> take);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void finish(bool takes);

    bool isNote_;
    std::function<void(const QString&)> take_;
};

} // namespace copse::editor
