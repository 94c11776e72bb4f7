#include "shell/compare_dialog.h"

#include "debug/job.h"
#include "document/text.h"
#include "panels/comparison_chart.h"
#include "style/widgets.h"

#include <QDialog>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QVBoxLayout>

namespace copse::editor {
namespace {

class CompareDialog final : public QDialog {
public:
    CompareDialog(QWidget* parent, Contest contest)
        : QDialog(parent),
          contest_(std::make_shared<const Contest>(std::move(contest))),
          seeds_(newCount("seeds", 2, 50)),
          ticks_(newCount("ticks", 1, contest_->setup.ticks())),
          start_(new QPushButton),
          status_(wrappingLabel("muted")),
          chart_(new ComparisonChart) {
        setObjectName("comparison");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Compare Runs"));
        const sim::Scenario& scenario = *contest_->setup.scenario;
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
        column->addWidget(
            wrappingLabel("heading", tr("%1 against %2, in “%3”")
                                         .arg(contest_->tree, contest_->earlierName,
                                              scenario.name.empty() ? stemOf(scenario.path) : toQt(scenario.name))));
        column->addLayout(bar);
        column->addWidget(scroll, 1);
        column->addWidget(wrappingLabel("hint", tr("Bars are means. Whiskers and ± are 95% confidence intervals. A "
                                                   "change is clear if its interval leaves out zero.")));
        resize(820, 500);
        connect(start_, &QPushButton::clicked, this, [this] { job_.isRunning() ? finish(tr("Stopped.")) : start(); });
        connect(&job_, &Job::progressed, this,
                [this](int done, int all) { status_->setText(tr("%1 of %2 runs done…").arg(done).arg(all)); });
        start();
    }

private:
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
        const auto metrics = std::make_shared<std::vector<sim::MetricComparison>>();
        const sim::Batch batch{{1, static_cast<std::size_t>(seeds_->value())}, ticks_->value()};
        start_->setText(tr("Stop"));
        status_->setText(tr("Running…"));
        job_.start(
            [contest = contest_, batch, metrics](const sim::Workers& workers) {
                *metrics = sim::compareRuns(contest->setup, contest->before, contest->after,
                                            {batch.seeds, batch.ticks, workers});
            },
            [this, batch, metrics] {
                chart_->setMetrics(*metrics, contest_->earlierName);
                finish(tr("Each version ran seeds 1 to %1.").arg(batch.seeds.count));
            });
    }

    void finish(const QString& status) {
        job_.cancel();
        start_->setText(tr("Run"));
        status_->setText(status);
    }

    std::shared_ptr<const Contest> contest_;
    QSpinBox* seeds_;
    QSpinBox* ticks_;
    QPushButton* start_;
    QLabel* status_;
    ComparisonChart* chart_;
    Job job_;
};

} // namespace

void showComparison(QWidget* parent, Contest contest) {
    delete parent->findChild<QDialog*>("comparison");
    (new CompareDialog(parent, std::move(contest)))->show();
}

} // namespace copse::editor
