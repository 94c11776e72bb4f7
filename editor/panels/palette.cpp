#include "panels/palette.h"

#include "document/text.h"
#include "panels/type_groups.h"
#include "style/icons.h"
#include "style/widgets.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QVBoxLayout>

#include <algorithm>

namespace copse::editor {
namespace {

constexpr int kTypeRole = Qt::UserRole;

class TypeList final : public HintedList {
public:
    TypeList() : HintedList(Palette::tr("No node matches.")) {
        setDragDropMode(QAbstractItemView::DragOnly);
        setWordWrap(true);
    }

protected:
    [[nodiscard]] QStringList mimeTypes() const override { return {kNodeTypeMimeType}; }

    [[nodiscard]] QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        auto* dragged = new QMimeData;
        dragged->setData(kNodeTypeMimeType, items.front()->data(kTypeRole).toString().toUtf8());
        return dragged;
    }
};

QListWidgetItem* typeItem(const NodeType& type, const std::string& nameToWrite) {
    auto* item = new QListWidgetItem(iconOf(&type), spacedWords(type.name));
    item->setData(kTypeRole, toQt(nameToWrite));
    item->setToolTip(plainTooltip(toQt(type.description)));
    return item;
}

} // namespace

Palette::Palette(QWidget* parent) : DocumentPanel(parent), search_(new QLineEdit), list_(new TypeList) {
    search_->setPlaceholderText(tr("Search nodes"));
    search_->addAction(themedIcon("search", &Theme::muted), QLineEdit::LeadingPosition);
    search_->installEventFilter(this);
    auto* searchRow = new QHBoxLayout;
    searchRow->setContentsMargins(10, 2, 10, 0);
    searchRow->addWidget(search_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addLayout(searchRow);
    layout->addWidget(list_);

    connect(search_, &QLineEdit::textChanged, this, &Palette::refresh);
    connect(search_, &QLineEdit::returnPressed, this, [this] { addFrom(list_->currentItem()); });
    connect(list_, &QListWidget::itemActivated, this, &Palette::addFrom);
}

void Palette::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void Palette::refresh() {
    setEnabled(document() != nullptr);
    if (document() == nullptr) {
        return;
    }
    const QString wanted = search_->text().remove(' ');
    std::vector<TypeGroup> groups = typeGroupsOf(*document());
    QStringList shown{wanted};
    for (TypeGroup& group : groups) {
        std::erase_if(group.types, [&](const NodeType* type) {
            return !toQt(type->name).contains(wanted, Qt::CaseInsensitive) &&
                   !group.title.startsWith(wanted, Qt::CaseInsensitive);
        });
        for (const NodeType* type : group.types) {
            shown << group.title + toQt(type->name + type->description);
        }
    }
    if (std::exchange(shown_, shown) == shown) {
        return;
    }
    list_->clear();
    QListWidgetItem* best = nullptr;
    for (const TypeGroup& group : groups) {
        if (!group.types.empty()) {
            list_->addHeading(group.title);
        }
        for (const NodeType* type : group.types) {
            QListWidgetItem* item = typeItem(*type, document()->nameToWrite(*type));
            list_->addItem(item);
            best = best == nullptr || toQt(type->name).compare(wanted, Qt::CaseInsensitive) == 0 ? item : best;
        }
    }
    list_->setCurrentItem(wanted.isEmpty() ? nullptr : best);
}

bool Palette::eventFilter(QObject* watched, QEvent* event) {
    if (asksForUndo(*event)) {
        return true; // A search is not worth undoing, and the node that it added is.
    }
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        QCoreApplication::sendEvent(list_, event);
        return true;
    }
    if (key == Qt::Key_Escape) {
        search_->clear();
    }
    return DocumentPanel::eventFilter(watched, event);
}

void Palette::addFrom(const QListWidgetItem* item) {
    if (item == nullptr || document() == nullptr || !item->data(kTypeRole).isValid()) {
        return;
    }
    const Spot spot = document()->spotNearSelection();
    if (const std::optional<QString> reason = document()->refusal(spot)) {
        emit refused(*reason);
    } else {
        document()->add(item->data(kTypeRole).toString().toStdString(), spot);
        search_->selectAll();
    }
}

} // namespace copse::editor
