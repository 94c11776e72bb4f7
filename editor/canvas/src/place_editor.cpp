#include "place_editor.h"

#include "canvas/framing.h"
#include "widgets/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>

#include <utility>

namespace copse::editor {

PlaceEditor::PlaceEditor(QWidget* canvas, const QRectF& over, bool isNote, const QString& text,
                         std::function<void(const QString&)> take)
    : QTextEdit(canvas), isNote_(isNote), take_(std::move(take)) {
    setObjectName(isNote ? "noteEditor" : "nameEditor");
    setAcceptRichText(false);
    setTabChangesFocus(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setPlainText(text);
    selectAll();
    const auto fitText = [this, over, isNote] {
        constexpr double kNarrowest = 170;
        const QRectF room = parentWidget()->rect();
        QRectF box(0, 0, std::max(over.width(), isNote ? Scene::kNoteWidth : kNarrowest), 0);
        box.setHeight(std::min(std::max(document()->size().height() + 4, isNote ? over.height() : 0), room.height()));
        box.moveCenter(over.center());
        box.moveTop(isNote ? over.top() : box.top());
        box.translate(shiftInto(box.left(), box.right(), 0, room.width()),
                      shiftInto(box.top(), box.bottom(), 0, room.height()));
        setGeometry(box.toRect());
    };
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, fitText);
    fitText();
    show();
    setFocus();
}

void PlaceEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape ||
        (isReturn(*event) && !(isNote_ && event->modifiers().testFlag(Qt::ShiftModifier)))) {
        finish(isReturn(*event));
    } else {
        QTextEdit::keyPressEvent(event);
        event->accept(); // An arrow at the end of the text must not move the canvas's selection.
    }
}

void PlaceEditor::focusOutEvent(QFocusEvent* event) {
    QTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason) {
        finish(true);
    }
}

void PlaceEditor::finish(bool takes) {
    const auto take = std::exchange(take_, nullptr);
    if (!take) {
        return;
    }
    if (QWidget* focused = window()->focusWidget(); focused == this || focused == nullptr) {
        parentWidget()->setFocus();
    }
    hide();
    deleteLater();
    if (takes && document()->isModified()) {
        take(isNote_ ? toPlainText() : toPlainText().simplified());
    }
}

} // namespace copse::editor
