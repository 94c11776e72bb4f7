#include "palette.h"

#include "document/mime.h"
#include "document/text.h"
#include "edits/structure.h"
#include "type_choices.h"
#include "widgets/widgets.h"

#include <QLineEdit>

#include <utility>

namespace copse::editor {
namespace {

constexpr int kTypeRole = Qt::UserRole;

} // namespace

Palette::Palette(QWidget* parent)
    : DocumentPanel(parent), list_(new HintedList({})), search_(addSearchAbove(*list_, *this, tr("Search nodes"))) {
    list_->setWordWrap(true);
    list_->allowDragging(kNodeTypeMimeType,
                         [](const QListWidgetItem& item) { return item.data(kTypeRole).toString().toUtf8(); });
    connect(search_, &QLineEdit::textChanged, this, &Palette::refresh);
    connect(list_, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        if (const std::string type = item->data(kTypeRole).toString().toStdString();
            document() != nullptr && !type.empty()) {
            addNode(*document(), newNode(*document(), type), spotBelowSelection(*document()));
            search_->selectAll();
        }
    });
}

void Palette::refresh() {
    search_->setEnabled(document() != nullptr);
    list_->setHint(document() != nullptr ? tr("No node matches.") : tr("Open a tree to see its nodes."));
    const Choices choices = document() != nullptr ? typeChoices(*document(), search_->text()) : Choices();
    QStringList shown{search_->text()};
    for (const Choice& choice : choices) {
        shown << choice.heading + toQt(choice.subject) + choice.help;
    }
    if (shown_ == shown) {
        return;
    }
    shown_ = shown;
    list_->clear();
    for (QString heading; const Choice& choice : choices) {
        if (heading != choice.heading) {
            heading = choice.heading;
            list_->addHeading(heading);
        }
        QListWidgetItem* item = list_->addRow(choice.icon, choice.title);
        item->setData(kTypeRole, toQt(choice.subject));
        item->setToolTip(plainTooltip(choice.help));
    }
    list_->setCurrentRow(search_->text().trimmed().isEmpty() ? -1 : 0);
}

} // namespace copse::editor
