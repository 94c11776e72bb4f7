#include "find_panel.h"

#include "document/text.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <QLineEdit>

#include <algorithm>

namespace copse::editor {
namespace {

constexpr int kHitRole = Qt::UserRole;

QString usualPrompt() {
    return FindPanel::tr("Find in all trees");
}

QIcon iconFor(const Hit& hit) {
    return hit.type != nullptr ? iconOf(hit.type) : themedIcon(hit.where.key.empty() ? "note" : "key", &Theme::muted);
}

} // namespace

FindPanel::FindPanel(Workspace& workspace, QWidget* parent)
    : DocumentPanel(parent),
      workspace_(&workspace),
      list_(new HintedList({})),
      search_(addSearchAbove(*list_, *this, usualPrompt())) {
    connect(search_, &QLineEdit::textChanged, this,
            [this](const QString& text) { start({Query::Kind::Text, text.trimmed().toStdString()}, usualPrompt()); });
    list_->onChosen([this](const QListWidgetItem* item) {
        if (const QVariant index = item->data(kHitRole); index.isValid()) {
            const Hit hit = hits_[index.toInt()]; // A copy, since going there refreshes the list.
            emit chosen(hit.file, hit.where);
        }
    });
}

void FindPanel::findUses(Query query, const QString& title) {
    search_->clear();
    start(std::move(query), tr("Uses of %1").arg(title));
    search_->setFocus();
}

void FindPanel::startTyping() {
    if (query_.kind != Query::Kind::Text) {
        start({}, usualPrompt());
    }
    search_->setFocus();
    search_->selectAll();
}

void FindPanel::start(Query query, const QString& prompt) {
    query_ = std::move(query);
    start_ = document();
    search_->setPlaceholderText(prompt);
    list_->setCurrentRow(-1);
    workspace_->relist();
    refresh();
}

void FindPanel::refresh() {
    start_ = start_ != nullptr ? start_.data() : document();
    if (!isVisible()) { // Or every edit would search the whole folder for no one.
        return;
    }
    const bool searches = start_ != nullptr && !query_.subject.empty();
    list_->setHint(searches ? tr("Nothing was found.") : tr("Finds names, types, values, comments, notes and keys."));
    list(searches ? search(*workspace_, *start_, query_) : Findings());
}

void FindPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void FindPanel::list(const Findings& findings) {
    const auto looks = [](const Hit& hit) { return std::tie(hit.file, hit.where, hit.title, hit.detail); };
    if (hits_.empty() || !std::ranges::equal(findings.hits, hits_, {}, looks, looks)) {
        list_->clear();
        hits_ = findings.hits;
        list_->addCapped(hits_.size(), [this](std::size_t index) {
            const Hit& hit = hits_[index];
            if (index == 0 || hit.file != hits_[index - 1].file) {
                list_->addHeading(nameInFolder(*workspace_, hit.file));
            }
            QListWidgetItem* item = list_->addRow(iconFor(hit), hit.title, hit.detail);
            item->setData(kHitRole, static_cast<int>(index));
            item->setToolTip(plainTooltip(hit.detail));
        });
        if (!findings.caveat.isEmpty()) {
            list_->addRow(themedIcon("warning", &Theme::running), findings.caveat)
                ->setToolTip(plainTooltip(findings.caveat));
        }
    }
    if (list_->currentRow() < 0 && !hits_.empty()) {
        list_->setCurrentRow(1);
    }
}

} // namespace copse::editor
