#include "panels/blackboard_panel.h"

#include "document/text.h"
#include "style/widgets.h"

#include <QHeaderView>
#include <QTableView>
#include <QVBoxLayout>

#include <utility>

namespace copse::editor {
namespace {

class KeyTable final : public QTableView {
protected:
    void paintEvent(QPaintEvent* event) override {
        QTableView::paintEvent(event);
        if (model()->rowCount() == 0) {
            paintHint(*viewport(), BlackboardPanel::tr("No blackboard keys."));
        }
    }
};

} // namespace

BlackboardPanel::BlackboardPanel(const LiveRun& run, QWidget* parent)
    : DocumentPanel(parent), run_(&run), model_(new BlackboardModel(this)) {
    auto* table = new KeyTable;
    table->setModel(model_);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::NoFocus);
    table->setMinimumWidth(300);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(21);
    table->verticalHeader()->setDefaultSectionSize(21);
    table->horizontalHeader()->hide();
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setDefaultSectionSize(90);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(9, 0, 0, 0);
    layout->addWidget(table);

    connect(model_, &QAbstractItemModel::modelReset, table, [table] {
        constexpr int kPadding = 16;
        constexpr int kWidest = 150;
        for (const int column : {BlackboardModel::KeyColumn, BlackboardModel::TypeColumn}) {
            table->resizeColumnToContents(column);
            table->setColumnWidth(column, std::min(table->columnWidth(column) + kPadding, kWidest));
        }
    });
    connect(run_, &LiveRun::advanced, this, &BlackboardPanel::refresh);
}

void BlackboardPanel::refresh() {
    const AgentBase* agent = run_->watchedAgent();
    const bool isLive = agent != nullptr && (document() == nullptr || run_->trees().contains(document()->path()));
    if (isLive) {
        model_->showAgent(*agent, *run_->simulation());
    } else {
        model_->showDefaults(document() != nullptr ? document()->analysis().keys : std::vector<KeyInfo>());
    }
    if (const QString subject = isLive ? toQt(run_->watched()) : QString();
        std::exchange(subject_, subject) != subject) {
        emit subjectChanged(subject);
    }
}

} // namespace copse::editor
