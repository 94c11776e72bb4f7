#pragma once

#include "run/live_run.h"
#include "widgets/document_panel.h"

namespace copse::editor {

class HintedList;

/// The problems of the tree in front and of the scenario and trees that the world runs.
class ProblemsPanel : public DocumentPanel {
    Q_OBJECT

public:
    ProblemsPanel(const Workspace& workspace, const LiveRun& run, QWidget* parent = nullptr);

    void setScenarioProblems(const Problems& problems);

signals:
    void countChanged(int count);
    void chosen(const copse::Problem& problem);

protected:
    void refresh() override;
    void onProblemsChanged() override { refresh(); }

private:
    [[nodiscard]] QString textOf(const Problem& problem) const;
    [[nodiscard]] QString placeOf(const Problem& problem) const;

    const Workspace* workspace_;
    const LiveRun* run_;
    HintedList* list_;
    Problems ofScenario_;
    Problems problems_;
};

} // namespace copse::editor
