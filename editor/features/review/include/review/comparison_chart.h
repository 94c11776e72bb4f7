#pragma once

#include <copse/sim/batch.h>

#include <QWidget>

namespace copse::editor {

/// A row for each metric: the mean of both versions with its 95% confidence interval, and the change.
class ComparisonChart : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    void setMetrics(std::vector<sim::MetricComparison> metrics, const QString& earlierName);
    [[nodiscard]] const std::vector<sim::MetricComparison>& metrics() const { return metrics_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintLegend(QPainter& painter) const;

    std::vector<sim::MetricComparison> metrics_;
    QString earlierName_;
};

} // namespace copse::editor
