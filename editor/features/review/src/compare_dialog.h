#pragma once

#include <copse/sim/setup.h>

#include <QString>

class QWidget;

namespace copse::editor {

struct RunComparison {
    QString tree;
    QString earlierName;
    sim::Setup setup;
    sim::Programs before;
    sim::Programs after;
};

/// Opens a window that runs both versions on the same seeds, and charts the world's metrics.
void showComparison(QWidget* parent, RunComparison comparison);

} // namespace copse::editor
