#include "widgets/widgets.h"

#include "widgets/icons.h"

#include <QApplication>
#include <QDrag>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPainter>
#include <QPointer>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QVBoxLayout>
#include <QWheelEvent>

#include <QStyleOptionComboBox>
#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

class RowDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// Qt measures wrapped text without the style sheet's padding, and then cuts off what does not fit.
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int kSidePadding = 26;
        QStyleOptionViewItem narrower = option;
        narrower.rect.setWidth(option.rect.width() - kSidePadding);
        return QStyledItemDelegate::sizeHint(narrower, index);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int kBeforeTitle = 56;
        constexpr int kAfterAside = 14;
        QStyledItemDelegate::paint(painter, option, index);
        const int title = option.fontMetrics.horizontalAdvance(index.data().toString());
        const QRect room = option.rect.adjusted(kBeforeTitle + title, 0, -kAfterAside, 0);
        painter->save();
        painter->setFont(uiFont(12));
        painter->setPen(Theme::current().muted);
        painter->drawText(
            room, Qt::AlignRight | Qt::AlignVCenter,
            painter->fontMetrics().elidedText(index.data(kAsideRole).toString(), Qt::ElideRight, room.width()));
        painter->restore();
    }
};

class SearchBox final : public QLineEdit {
public:
    explicit SearchBox(HintedList& list) : list_(&list) {}

protected:
    // A search is not worth undoing, and what it led to is.
    bool event(QEvent* event) override { return !asksForUndo(*event) && QLineEdit::event(event); }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape && !text().isEmpty()) {
            clear();
        } else if (isReturn(*event) && list_->currentItem() != nullptr) {
            emit list_->itemActivated(list_->currentItem());
        } else if (!list_->steer(*event)) {
            QLineEdit::keyPressEvent(event);
        }
    }

private:
    HintedList* list_;
};

} // namespace

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setText(text);
    return label;
}

QLabel* wrappingLabel(const char* role, const QString& text) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred); // A long word must not widen the panel.
    policy.setHeightForWidth(true);
    label->setSizePolicy(policy);
    return label;
}

QToolButton* quietButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setProperty("role", "icon");
    button->setIconSize({14, 14});
    button->setFocusPolicy(Qt::NoFocus);
    return button;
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

bool isReturn(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

bool typesText(const QKeyEvent& event) {
    return !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) && !event.text().isEmpty() &&
           event.text().front().isPrint();
}

bool claimsKeys(QEvent& event, std::initializer_list<Qt::Key> keys) {
    const bool claims = event.type() == QEvent::ShortcutOverride &&
                        std::ranges::find(keys, static_cast<QKeyEvent&>(event).key()) != keys.end();
    if (claims) {
        event.accept();
    }
    return claims;
}

QAbstractItemDelegate* rowDelegate(QObject* parent) {
    return new RowDelegate(parent);
}

DropDown::DropDown() {
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
}

void DropDown::initStyleOption(QStyleOptionComboBox* option) const {
    QComboBox::initStyleOption(option);
    const int iconWidth = option->currentIcon.isNull() ? 0 : option->iconSize.width() + 4;
    const int room = style()->subControlRect(QStyle::CC_ComboBox, option, QStyle::SC_ComboBoxEditField, this).width();
    option->currentText = fontMetrics().elidedText(option->currentText, Qt::ElideRight, room - iconWidth);
}

void DropDown::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

HintedList::HintedList(QString hint, QWidget* parent) : QListWidget(parent), hint_(std::move(hint)) {
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setIconSize({14, 14});
    setItemDelegate(rowDelegate(this));
}

void HintedList::addHeading(const QString& title) {
    auto* item = new QListWidgetItem(title.toUpper(), this);
    item->setFlags(Qt::NoItemFlags);
    item->setFont(uiFont(11, QFont::DemiBold));
    item->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
    item->setSizeHint({0, 30});
}

QListWidgetItem* HintedList::addRow(const QIcon& icon, const QString& title, const QString& aside) {
    auto* item = new QListWidgetItem(icon, title);
    item->setData(kAsideRole, aside);
    addItem(item);
    return item;
}

void HintedList::addCapped(std::size_t count, const std::function<void(std::size_t)>& add) {
    constexpr std::size_t kMostListed = 500;
    for (std::size_t index = 0; index < std::min(count, kMostListed); ++index) {
        add(index);
    }
    if (count > kMostListed) {
        addRow({}, tr("… and %1 more.").arg(count - kMostListed))->setFlags(Qt::NoItemFlags);
    }
}

void HintedList::onChosen(const std::function<void(const QListWidgetItem*)>& choose) {
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(this, signal, this, [choose](const QListWidgetItem* item) {
            if (item != nullptr && item->flags().testFlag(Qt::ItemIsEnabled)) {
                choose(item);
            }
        });
    }
}

void HintedList::setHint(const QString& hint) {
    if (hint_ != hint) {
        hint_ = hint;
        viewport()->update();
    }
}

void HintedList::allowDragging(const char* mimeType, std::function<QByteArray(const QListWidgetItem&)> payloadOf) {
    mimeType_ = mimeType;
    payloadOf_ = std::move(payloadOf);
    setDragDropMode(QAbstractItemView::DragOnly);
}

bool HintedList::steer(QEvent& event) {
    const int key = event.type() == QEvent::KeyPress ? static_cast<QKeyEvent&>(event).key() : 0;
    const bool steers = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    if (steers) {
        keyPressEvent(&static_cast<QKeyEvent&>(event));
        event.accept();
    }
    return steers;
}

void HintedList::startDrag(Qt::DropActions /*supported*/) {
    if (const QListWidgetItem* item = currentItem(); item != nullptr && payloadOf_) {
        auto* dragged = new QMimeData;
        dragged->setData(mimeType_, payloadOf_(*item));
        auto* drag = new QDrag(this);
        drag->setMimeData(dragged);
        // Just the icon, and off to the side, so that it does not hide where it will land.
        drag->setPixmap(item->icon().pixmap({20, 20}, devicePixelRatioF()));
        drag->setHotSpot({-14, -14});
        drag->exec(Qt::CopyAction);
    }
}

void HintedList::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        paintHint(*viewport(), hint_);
    }
}

QLineEdit* addSearchAbove(HintedList& list, QWidget& panel, const QString& prompt) {
    auto* search = new SearchBox(list);
    search->setPlaceholderText(prompt);
    search->setAccessibleName(prompt);
    search->addAction(themedIcon("search", &Theme::muted), QLineEdit::LeadingPosition);
    auto* searchRow = new QHBoxLayout;
    searchRow->setContentsMargins(10, 2, 10, 0);
    searchRow->addWidget(search);
    auto* layout = new QVBoxLayout(&panel);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addLayout(searchRow);
    layout->addWidget(&list);
    panel.setFocusProxy(search);
    return search;
}

void addBarAbove(HintedList& list, QWidget& panel, const QList<QWidget*>& controls, const QWidget* stretched) {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(10, 0, 10, 0);
    bar->setSpacing(10);
    for (QWidget* control : controls) {
        bar->addWidget(control, control == stretched ? 1 : 0);
    }
    auto* column = new QVBoxLayout(&panel);
    column->setContentsMargins(0, 6, 0, 0);
    column->setSpacing(4);
    column->addLayout(bar);
    column->addWidget(&list, 1);
    panel.setFocusProxy(&list);
}

void paintHint(QWidget& view, const QString& hint) {
    QPainter painter(&view);
    painter.setPen(Theme::current().muted);
    painter.drawText(view.rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, hint);
}

} // namespace copse::editor
