#pragma once

#include "debug/live_run.h"
#include "panels/document_panel.h"

class QListWidget;

namespace copse::editor {

/// The trees that the world runs, then the others beside the one in front.
class FilesPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit FilesPanel(const LiveRun& run, QWidget* parent = nullptr);

signals:
    void chosen(const std::string& path);

protected:
    void refresh() override;

private:
    const LiveRun* run_;
    QListWidget* list_;
    QStringList paths_;
};

} // namespace copse::editor
