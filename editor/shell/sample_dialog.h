#pragma once

#include <copse/sim/world.h>

#include <QDialog>

namespace copse::editor {

/// Lists every world's scenarios, each with a line on what to watch for.
class SampleDialog : public QDialog {
    Q_OBJECT

public:
    SampleDialog(const sim::WorldTypes& worlds, QWidget* parent);

signals:
    void chosen(const std::string& path);
};

} // namespace copse::editor
