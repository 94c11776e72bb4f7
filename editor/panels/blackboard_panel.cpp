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
            paintHint(*viewport(), BlackboardPanel::tr("No keys yet. Press + to add one."));
        }
    }
};

} // namespace

BlackboardPanel::BlackboardPanel(const LiveRun& run, QWidget* parent)
    : DocumentPanel(parent), run_(&run), model_(new BlackboardModel(this)), table_(new KeyTable) {
    table_->setModel(model_);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setTabKeyNavigation(false);
    table_->setContextMenuPolicy(Qt::CustomContextMenu);
    table_->setMinimumWidth(300);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setMinimumSectionSize(21);
    table_->verticalHeader()->setDefaultSectionSize(21);
    table_->horizontalHeader()->hide();
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setDefaultSectionSize(90);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(9, 0, 0, 0);
    layout->addWidget(table_);
    setFocusProxy(table_);

    connect(model_, &QAbstractItemModel::modelReset, this, [this] {
        constexpr int kPadding = 16;
        constexpr int kWidest = 150;
        for (const int column : {BlackboardModel::KeyColumn, BlackboardModel::TypeColumn}) {
            table_->resizeColumnToContents(column);
            table_->setColumnWidth(column, std::min(table_->columnWidth(column) + kPadding, kWidest));
        }
        onSelectionChanged();
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!rows.isEmpty()) {
            selectKeyAt(rows.indexes().constFirst());
        }
    });
    connect(table_, &QAbstractItemView::activated, this, [this](const QModelIndex& index) {
        selectKeyAt(index);
        if (!model_->keyAt(index.row()).empty()) {
            emit keyActivated();
        }
    });
    connect(table_, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        selectKeyAt(table_->indexAt(at).isValid() ? table_->indexAt(at) : table_->currentIndex());
        emit menuRequested(table_->viewport()->mapToGlobal(at));
    });
    connect(run_, &LiveRun::advanced, this, &BlackboardPanel::refresh);
}

void BlackboardPanel::refresh() {
    const AgentBase* agent = run_->watchedAgent();
    const bool isLive = agent != nullptr && (document() == nullptr || run_->trees().contains(document()->path()));
    model_->show(document(), isLive ? run_ : nullptr);
    if (const QString subject = isLive ? toQt(run_->watched()) : QString();
        std::exchange(subject_, subject) != subject) {
        emit subjectChanged(subject);
    }
}

void BlackboardPanel::onSelectionChanged() {
    if (const int row = document() != nullptr ? model_->rowOf(document()->selection().key) : -1; row >= 0) {
        table_->setCurrentIndex(model_->index(row, BlackboardModel::KeyColumn));
    } else {
        table_->clearSelection();
    }
}

void BlackboardPanel::selectKeyAt(const QModelIndex& index) {
    if (document() != nullptr) {
        document()->setSelection({{}, model_->keyAt(index.row())});
    }
}

} // namespace copse::editor
