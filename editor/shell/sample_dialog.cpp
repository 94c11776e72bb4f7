#include "shell/sample_dialog.h"

#include "document/text.h"
#include "shell/scenarios.h"
#include "style/theme.h"
#include "style/widgets.h"

#include <QDialogButtonBox>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

namespace copse::editor {
namespace {

constexpr int kPathRole = Qt::UserRole;
constexpr int kDescriptionRole = Qt::UserRole + 1;
constexpr int kNameWidth = 200;
constexpr QMargins kPadding(14, 5, 14, 5);

/// A name, with its description wrapped beside it.
class SampleDelegate final : public QStyledItemDelegate {
public:
    explicit SampleDelegate(QListWidget* list) : QStyledItemDelegate(list), list_(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (!index.data(kPathRole).isValid()) {
            return QStyledItemDelegate::sizeHint(option, index);
        }
        const QRect room(0, 0, list_->viewport()->width() - kPadding.left() - kPadding.right() - kNameWidth, 0);
        const int text =
            option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data(kDescriptionRole).toString()).height();
        return {0, std::max(text, option.fontMetrics.height()) + kPadding.top() + kPadding.bottom()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        painter->save();
        painter->setPen(Theme::current().muted);
        painter->drawText(option.rect.marginsRemoved(kPadding).adjusted(kNameWidth, 0, 0, 0),
                          Qt::TextWordWrap | Qt::AlignVCenter, index.data(kDescriptionRole).toString());
        painter->restore();
    }

private:
    QListWidget* list_;
};

} // namespace

SampleDialog::SampleDialog(const sim::WorldTypes& worlds, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Open Sample"));
    auto* list = new HintedList(tr("No samples were found."));
    list->setItemDelegate(new SampleDelegate(list));
    list->setResizeMode(QListView::Adjust);
    for (const sim::WorldType& world : worlds) {
        list->addHeading(spacedWords(world.name));
        for (const ScenarioEntry& entry : scenariosIn(toQt(world.folder))) {
            auto* item =
                new QListWidgetItem(fontMetrics().elidedText(entry.name, Qt::ElideRight, kNameWidth - 8), list);
            item->setData(kPathRole, toQt(entry.path));
            item->setData(kDescriptionRole, entry.description);
        }
    }
    list->setCurrentRow(1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 0, 12, 12);
    layout->addWidget(list);
    layout->addWidget(buttons);
    resize(QSize(940, 780).boundedTo(parent->size() * 0.92));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(list, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
    connect(this, &QDialog::accepted, this, [this, list] {
        if (const QListWidgetItem* item = list->currentItem(); item != nullptr && item->data(kPathRole).isValid()) {
            emit chosen(item->data(kPathRole).toString().toStdString());
        }
    });
}

} // namespace copse::editor
