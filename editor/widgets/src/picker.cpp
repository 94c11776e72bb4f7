#include "widgets/picker.h"

#include "widgets/fuzzy.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QVBoxLayout>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace copse::editor {
namespace {

constexpr int kChoiceRole = Qt::UserRole;
constexpr int kTallest = 356;
constexpr int kMargin = 8;
constexpr std::size_t kPickerMostListed = 1000;

} // namespace

Choices ranked(Choices choices, const QString& typed) {
    if (typed.trimmed().isEmpty()) {
        return choices;
    }
    std::multimap<int, Choice, std::greater<>> byScore;
    for (Choice& choice : choices) {
        choice.heading.clear();
        const int score = choice.score;
        byScore.emplace(score, std::move(choice));
    }
    byScore.erase(0);
    choices.clear();
    for (auto& [score, choice] : byScore) {
        choices.push_back(std::move(choice));
    }
    return choices;
}

Choices matching(Choices choices, const QString& typed) {
    for (Choice& choice : choices) {
        choice.score = fuzzyScore(typed, choice.title);
    }
    return ranked(std::move(choices), typed);
}

void Picker::open(QWidget& owner, QPoint at, const QString& prompt, Source source, const QString& typed) {
    constexpr int kWidth = 350;
    (new Picker(owner, prompt, std::move(source), typed))->showAt(owner.mapTo(owner.window(), at), kWidth);
}

void Picker::openCentred(QWidget& window, const QString& prompt, Source source) {
    constexpr int kWidth = 520;
    (new Picker(window, prompt, std::move(source), {}))->showAt({(window.width() - kWidth) / 2, 80}, kWidth);
}

Picker::Picker(QWidget& owner, const QString& prompt, Source source, const QString& typed)
    : QFrame(owner.window()),
      source_(std::move(source)),
      owner_(&owner),
      search_(new QLineEdit(typed)),
      list_(new HintedList(tr("Nothing matches."))),
      help_(plainLabel({}, "hint")) {
    for (Picker* other : parentWidget()->findChildren<Picker*>(Qt::FindDirectChildrenOnly)) {
        if (other != this) {
            other->dismiss();
        }
    }
    formerFocus_ = parentWidget()->focusWidget();
    setObjectName("picker");
    search_->setPlaceholderText(prompt);
    search_->setAccessibleName(prompt);
    search_->addAction(themedIcon("search", &Theme::muted), QLineEdit::LeadingPosition);
    list_->setMinimumHeight(1);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFocusProxy(search_);
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(search_);
    help_->setWordWrap(true);
    help_->setAlignment(Qt::AlignTop);
    help_->setFixedHeight(58);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    auto* searchRow = new QHBoxLayout;
    searchRow->setContentsMargins(7, 7, 7, 4);
    searchRow->addWidget(search_);
    layout->addLayout(searchRow);
    layout->addWidget(list_);
    layout->addWidget(help_);

    connect(search_, &QLineEdit::textChanged, this, &Picker::refresh);
    connect(list_, &QListWidget::itemClicked, this, &Picker::take);
    connect(list_, &QListWidget::currentRowChanged, this,
            [this] { help_->setText(current() != nullptr ? current()->help : QString()); });
    list_->setMouseTracking(true);
    connect(list_, &QListWidget::itemEntered, this, [this](const QListWidgetItem* item) {
        if (const QVariant index = item->data(kChoiceRole); index.isValid()) {
            help_->setText(choices_[index.toInt()].help);
        }
    });
    help_->setVisible(std::ranges::any_of(source_({}), [](const Choice& each) { return !each.help.isEmpty(); }));
    refresh();
}

void Picker::showAt(QPoint corner, int wantedWidth) {
    const QRect room = parentWidget()->rect().marginsRemoved({kMargin, kMargin, kMargin, kMargin});
    const QSize box = QSize(wantedWidth, wantedHeight()).boundedTo(room.size());
    setGeometry({QPoint(qBound(room.left(), corner.x(), room.left() + room.width() - box.width()),
                        qBound(room.top(), corner.y(), room.top() + room.height() - box.height())),
                 box});
    show();
    raise();
    search_->setFocus();
    qApp->installEventFilter(this);
}

void Picker::refresh() {
    list_->clear();
    choices_ = source_(search_->text());
    QString heading;
    for (int index = 0;
         const Choice& choice : std::span(choices_).first(std::min(choices_.size(), kPickerMostListed))) {
        if (choice.heading != heading && !choice.heading.isEmpty()) {
            list_->addHeading(choice.heading);
        }
        heading = choice.heading;
        QListWidgetItem* item = list_->addRow(choice.icon, choice.title, choice.aside);
        item->setData(kChoiceRole, index);
        if (index++ == 0) {
            list_->setCurrentItem(item);
        }
    }
    if (isVisible()) { // The box that is being typed in stays where it is.
        resize(width(), std::min(wantedHeight(), parentWidget()->height() - kMargin - y()));
    }
}

int Picker::wantedHeight() const {
    constexpr int kAroundList = 56;
    constexpr int kShortestList = 50;
    ensurePolished();
    int rows = 0;
    for (int row = 0; row < list_->count() && rows < kTallest; ++row) {
        rows += list_->sizeHintForRow(row);
    }
    return std::min(kTallest, kAroundList + std::max(rows, kShortestList) + (help_->isHidden() ? 0 : help_->height()));
}

const Choice* Picker::current() const {
    const QVariant index = list_->currentIndex().data(kChoiceRole);
    return index.isValid() ? &choices_[index.toInt()] : nullptr;
}

void Picker::take() {
    if (const Choice* choice = current(); choice != nullptr && isVisible()) {
        const std::function<void()> chosen = choice->take; // It may open a dialog, and this be deleted meanwhile.
        dismiss();
        chosen();
    }
}

void Picker::dismiss() {
    qApp->removeEventFilter(this);
    if (formerFocus_ != nullptr && search_->hasFocus()) {
        formerFocus_->setFocus();
    }
    hide();
    deleteLater();
}

bool Picker::eventFilter(QObject* watched, QEvent* event) {
    const auto* widget = qobject_cast<QWidget*>(watched);
    const bool isElsewhere =
        widget != nullptr && widget->window() == window() && widget != window() && !isAncestorOf(widget);
    const bool losesFocus = watched == search_ && event->type() == QEvent::FocusOut &&
                            static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason;
    // A command may close the tree that the choices are about.
    const bool isOutdated = event->type() == QEvent::Shortcut || (watched == owner_ && event->type() == QEvent::Hide);
    if (losesFocus || isOutdated || (isElsewhere && event->type() == QEvent::MouseButtonPress)) {
        dismiss();
    }
    if (watched != search_ || event->type() != QEvent::KeyPress) {
        return false;
    }
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Escape: dismiss(); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Tab: take(); return true;
    default: return list_->steer(*event);
    }
}

} // namespace copse::editor
