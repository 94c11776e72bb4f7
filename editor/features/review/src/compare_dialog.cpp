#include "compare_dialog.h"

#include "background_runs.h"
#include "document/text.h"
#include "document/workspace.h"
#include "review/comparison_chart.h"
#include "widgets/widgets.h"

#include <QDialog>
#include <QFutureWatcher>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QVBoxLayout>

namespace copse::editor {
namespace {

class CompareDialog final : public QDialog {
public:
    CompareDialog(QWidget* parent, const Workspace& workspace, RunComparison comparison)
        : QDialog(parent),
          workspace_(&workspace),
          comparison_(std::make_shared<const RunComparison>(std::move(comparison))),
          seeds_(newCount("seeds", 2, 50)),
          ticks_(newCount("ticks", 1, comparison_->ticks)),
          start_(new QPushButton),
          status_(wrappingLabel("muted")),
          chart_(new ComparisonChart) {
        setObjectName("comparison");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Compare Runs"));

        auto* bar = new QHBoxLayout;
        bar->setSpacing(10);
        for (const auto& [title, field] : {std::pair(tr("Seeds"), seeds_), {tr("Ticks"), ticks_}}) {
            field->setAccessibleName(title);
            bar->addWidget(plainLabel(title));
            bar->addWidget(field);
        }
        bar->addWidget(start_);
        bar->addWidget(status_, 1);
        auto* scroll = new QScrollArea;
        scroll->setWidget(chart_);
        scroll->setWidgetResizable(true);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(16, 16, 16, 14);
        column->setSpacing(12);
        column->addWidget(wrappingLabel(
            "heading",
            tr("%1 against %2, in “%3”").arg(comparison_->tree, comparison_->earlierName, comparison_->scenario)));
        column->addLayout(bar);
        column->addWidget(scroll, 1);
        column->addWidget(wrappingLabel("hint", tr("Bars are means. Whiskers and ± are 95% confidence intervals. A "
                                                   "change is clear if its interval leaves out zero.")));
        resize(820, 500);
        connect(start_, &QPushButton::clicked, this, [this] {
            if (outcome_) {
                finish(tr("Stopped."));
            } else {
                start();
            }
        });
        connect(&watcher_, &QFutureWatcherBase::progressValueChanged, this, [this](int done) {
            if (outcome_ && done > 0) {
                status_->setText(tr("%1 of %2 runs done…").arg(done).arg(watcher_.progressMaximum()));
            }
        });
        connect(&watcher_, &QFutureWatcherBase::finished, this, [this] { present(); });
        connect(&workspace, &Workspace::listingChanged, this, [this, folder = workspace.folder()] {
            if (workspace_->folder() != folder) {
                close();
            }
        });
        start();
    }

    ~CompareDialog() override { watcher_.cancel(); }

private:
    struct Outcome {
        std::vector<sim::MetricComparison> metrics;
        std::string failure;
    };

    static QSpinBox* newCount(const char* name, int least, std::int64_t value) {
        constexpr int kMost = 1'000'000;
        auto* box = new QSpinBox;
        box->setObjectName(name);
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setRange(least, kMost);
        box->setValue(static_cast<int>(std::min<std::int64_t>(value, kMost)));
        return box;
    }

    void start() {
        const auto outcome = std::make_shared<Outcome>();
        const sim::Batch batch{{1, static_cast<std::size_t>(seeds_->value())}, ticks_->value()};
        start_->setText(tr("Stop"));
        status_->setText(tr("Running…"));
        outcome_ = outcome;
        seedCount_ = batch.seeds.count;
        watcher_.setFuture(runInBackground([comparison = comparison_, sources = workspace_->frozenSources(), batch,
                                            outcome](const sim::Workers& workers) {
            try {
                outcome->metrics = comparison->measure(sources, {batch.seeds, batch.ticks, workers});
            } catch (const std::runtime_error& error) {
                outcome->failure = error.what();
            }
        }));
    }

    void present() {
        if (outcome_ && watcher_.isCanceled()) { // By an exception.
            finish(tr("The runs could not be made."));
        } else if (outcome_ && !outcome_->failure.empty()) {
            finish(asSentence(outcome_->failure));
        } else if (outcome_) {
            chart_->setMetrics(outcome_->metrics, comparison_->earlierName);
            finish(tr("Each version ran seeds 1 to %1.").arg(seedCount_));
        }
    }

    void finish(const QString& status) {
        outcome_.reset();
        watcher_.cancel();
        start_->setText(tr("Run"));
        status_->setText(status);
    }

    const Workspace* workspace_;
    std::shared_ptr<const RunComparison> comparison_;
    QSpinBox* seeds_;
    QSpinBox* ticks_;
    QPushButton* start_;
    QLabel* status_;
    ComparisonChart* chart_;
    std::shared_ptr<const Outcome> outcome_; ///< Set while other threads fill it.
    std::size_t seedCount_ = 0;
    QFutureWatcher<void> watcher_;
};

} // namespace

void showComparison(QWidget* parent, const Workspace& workspace, RunComparison comparison) {
    delete parent->findChild<QDialog*>("comparison");
    (new CompareDialog(parent, workspace, std::move(comparison)))->show();
}

} // namespace copse::editor
