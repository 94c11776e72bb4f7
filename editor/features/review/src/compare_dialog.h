#pragma once

#include <copse/sim/batch.h>
#include <copse/sim/setup.h>

#include <QString>

class QWidget;

namespace copse::editor {

class Workspace;

struct RunComparison {
    QString tree;
    QString earlierName;
    QString scenario;
    std::int64_t ticks = 0;
    /// For another thread. It throws std::runtime_error with what kept it from running.
    std::function<std::vector<sim::MetricComparison>(const Sources& present, const sim::Batch&)> measure;
};

/// Opens a window that runs both versions on the same seeds, and charts the world's metrics. Each run takes the
/// workspace's files as they are then. The window closes with the folder.
void showComparison(QWidget* parent, const Workspace& workspace, RunComparison comparison);

} // namespace copse::editor
