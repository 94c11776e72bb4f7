#pragma once

#include "widgets/document_panel.h"
#include "widgets/remark.h"

#include <copse/merge/merge.h>

class QPushButton;

namespace copse::editor {

class HintedList;

/// The conflicts that a merge left in the tree in front, and the choice of a side for each.
class ConflictsPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit ConflictsPanel(QWidget* parent = nullptr);

    [[nodiscard]] Remarks remarks() const;

signals:
    void countChanged(int count);
    void nodeChosen(const std::string& id);

protected:
    void refresh() override;
    void onSelectionChanged() override;

private:
    void settle(interop::Side side);

    HintedList* list_;
    QPushButton* ours_;
    QPushButton* theirs_;
    std::vector<interop::Conflict> conflicts_;
};

} // namespace copse::editor
