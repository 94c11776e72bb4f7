#include "review/comparison_chart.h"

#include "document/text.h"
#include "widgets/theme.h"
#include "widgets/widgets.h"

#include <QPainter>

#include <cmath>

namespace copse::editor {
namespace {

constexpr int kLegendHeight = 32;
constexpr int kRowHeight = 56;
constexpr double kMargin = 14;
constexpr double kNameWidth = 160;
constexpr double kValueWidth = 130;
constexpr double kChangeWidth = 150;

QString figure(double number) {
    return std::abs(number) >= 100 ? QString::number(number, 'f', 0) : QString::number(number, 'g', 3);
}

QString textOf(const sim::Estimate& estimate) {
    return figure(estimate.mean) + " ± " + figure(estimate.margin);
}

QString changeOf(const sim::MetricComparison& metric) {
    return (metric.change.mean > 0 ? "+" : "") + textOf(metric.change);
}

QString verdictOf(const sim::MetricComparison& metric) {
    if (metric.isClear()) {
        return metric.change.mean > 0 ? QObject::tr("higher now") : QObject::tr("lower now");
    }
    return metric.change.margin == 0 ? QObject::tr("the same") : QObject::tr("no clear change");
}

/// Bars start at zero, so that their lengths compare.
void paintBars(QPainter& painter, const sim::MetricComparison& metric, const QRectF& plot) {
    const Theme& theme = Theme::current();
    const sim::Estimate& before = metric.before;
    const sim::Estimate& after = metric.after;
    const double low = std::min({0.0, before.mean - before.margin, after.mean - after.margin});
    const double high = std::max({0.0, before.mean + before.margin, after.mean + after.margin});
    const auto xOf = [&](double value) {
        return plot.left() + (high > low ? plot.width() * (value - low) / (high - low) : 0);
    };
    for (double y = plot.center().y() - 9;
         const auto& [estimate, color] : {std::pair(before, theme.wire), {after, theme.accent}}) {
        painter.fillRect(QRectF(QPointF(xOf(0), y - 7), QPointF(xOf(estimate.mean), y + 7)).normalized(), color);
        const double from = xOf(estimate.mean - estimate.margin);
        const double to = xOf(estimate.mean + estimate.margin);
        painter.setPen(QPen(theme.text, 1.2));
        painter.drawLines(QList<QLineF>{{from, y, to, y}, {from, y - 4, from, y + 4}, {to, y - 4, to, y + 4}});
        painter.setPen(theme.muted);
        painter.drawText(QRectF(plot.right() + 12, y - 9, kValueWidth - 12, 18), Qt::AlignVCenter, textOf(estimate));
        y += 18;
    }
}

void paintRow(QPainter& painter, const sim::MetricComparison& metric, const QRectF& row) {
    const Theme& theme = Theme::current();
    painter.setPen(theme.border);
    painter.drawLine(row.topLeft(), row.topRight());
    painter.setFont(uiFont(13));
    painter.setPen(theme.text);
    painter.drawText(
        row, Qt::AlignVCenter,
        painter.fontMetrics().elidedText(toQt(metric.name), Qt::ElideRight, static_cast<int>(kNameWidth) - 10));
    painter.setFont(uiFont(13, metric.isClear() ? QFont::DemiBold : QFont::Normal));
    painter.setPen(metric.isClear() ? theme.running : theme.muted);
    painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, changeOf(metric) + '\n' + verdictOf(metric));
    painter.setFont(uiFont(12));
    paintBars(painter, metric, row.adjusted(kNameWidth, 0, -kValueWidth - kChangeWidth, 0));
}

} // namespace

void ComparisonChart::setMetrics(std::vector<sim::MetricComparison> metrics, const QString& earlierName) {
    metrics_ = std::move(metrics);
    earlierName_ = earlierName;
    QStringList lines;
    for (const sim::MetricComparison& metric : metrics_) {
        lines << toQt(metric.name) + ": " + changeOf(metric) + ", " + verdictOf(metric);
    }
    setAccessibleDescription(lines.join('\n'));
    setMinimumSize(static_cast<int>(kNameWidth + kValueWidth + kChangeWidth) + 140,
                   kLegendHeight + (kRowHeight * static_cast<int>(metrics_.size())));
    update();
}

void ComparisonChart::paintLegend(QPainter& painter) const {
    const Theme& theme = Theme::current();
    painter.setFont(uiFont(12));
    painter.setPen(theme.muted);
    QRectF room(kMargin, 0, width() - (2 * kMargin), kLegendHeight);
    painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, tr("Change, seed by seed"));
    room.setLeft(room.left() + kNameWidth);
    for (const auto& [name, color] : {std::pair(earlierName_, theme.wire), {tr("now"), theme.accent}}) {
        const QString shown = painter.fontMetrics().elidedText(name, Qt::ElideMiddle, 180);
        painter.fillRect(QRectF(room.left(), room.center().y() - 5, 10, 10), color);
        painter.drawText(room.adjusted(16, 0, 0, 0), Qt::AlignVCenter, shown);
        room.setLeft(room.left() + 36 + painter.fontMetrics().horizontalAdvance(shown));
    }
}

void ComparisonChart::paintEvent(QPaintEvent* /*event*/) {
    if (metrics_.empty()) {
        paintHint(*this, tr("The metrics of both versions will appear here."));
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLegend(painter);
    QRectF row(kMargin, kLegendHeight + 0.5, width() - (2 * kMargin), kRowHeight);
    for (const sim::MetricComparison& metric : metrics_) {
        paintRow(painter, metric, row);
        row.translate(0, kRowHeight);
    }
}

} // namespace copse::editor
