#include "style/widgets.h"

#include "style/theme.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QPointer>
#include <QStyle>
#include <QStyledItemDelegate>

namespace copse::editor {
namespace {

/// Qt measures wrapped text without the style sheet's padding, and then cuts off what does not fit.
class PaddedDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int kSidePadding = 26;
        QStyleOptionViewItem narrower = option;
        narrower.rect.setWidth(option.rect.width() - kSidePadding);
        return QStyledItemDelegate::sizeHint(narrower, index);
    }
};

} // namespace

QLabel* plainLabel(const QString& text, const char* role, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setText(text);
    return label;
}

QString plainTooltip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainMenuText(QString text) {
    return text.replace('&', "&&");
}

void setStyleProperty(QWidget& widget, const char* name, const QVariant& value) {
    if (widget.property(name) != value) {
        widget.setProperty(name, value);
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
}

void commitTyping() {
    if (const QPointer<QWidget> focused = QApplication::focusWidget();
        focused != nullptr && focused->testAttribute(Qt::WA_InputMethodEnabled)) {
        focused->clearFocus();
        if (focused != nullptr && focused->isVisible()) {
            focused->setFocus();
        }
    }
}

bool asksForUndo(const QEvent& event) {
    const auto* key = event.type() == QEvent::ShortcutOverride ? static_cast<const QKeyEvent*>(&event) : nullptr;
    return key != nullptr && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
}

HintedList::HintedList(QString hint, QWidget* parent) : QListWidget(parent), hint_(std::move(hint)) {
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setIconSize({14, 14});
    setItemDelegate(new PaddedDelegate(this));
}

void HintedList::addHeading(const QString& title) {
    auto* item = new QListWidgetItem(title.toUpper(), this);
    item->setFlags(Qt::NoItemFlags);
    item->setFont(uiFont(11, QFont::DemiBold));
    item->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
    item->setSizeHint({0, 30});
}

void HintedList::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        paintHint(*viewport(), hint_);
    }
}

void paintHint(QWidget& view, const QString& hint) {
    QPainter painter(&view);
    painter.setPen(Theme::current().muted);
    painter.drawText(view.rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, hint);
}

} // namespace copse::editor
