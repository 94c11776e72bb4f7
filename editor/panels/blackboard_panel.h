#pragma once

#include "panels/blackboard_model.h"
#include "panels/document_panel.h"

namespace copse::editor {

class BlackboardPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit BlackboardPanel(const LiveRun& run, QWidget* parent = nullptr);

    [[nodiscard]] BlackboardModel& model() { return *model_; }

signals:
    /// Whose values these are: an agent's id, or empty for a tree's defaults.
    void subjectChanged(const QString& agent);

protected:
    void refresh() override;

private:
    const LiveRun* run_;
    BlackboardModel* model_;
    QString subject_;
};

} // namespace copse::editor
