#pragma once

#include "widgets/document_panel.h"
#include "widgets/picker.h"

namespace copse::editor {

/// The node types. Drag one to the canvas, or activate it to add it at the selection.
class Palette : public DocumentPanel {
    Q_OBJECT

public:
    explicit Palette(QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    HintedList* list_;
    QLineEdit* search_;
    QStringList shown_; ///< Lets an edit to the tree leave the list and its scroll position alone.
};

} // namespace copse::editor
