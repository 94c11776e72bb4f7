#pragma once

#include "panels/document_panel.h"
#include "panels/inspector_rows.h"

class QLabel;
class QVBoxLayout;

namespace copse::editor {

/// Edits the selected node.
class Inspector : public DocumentPanel {
    Q_OBJECT

public:
    explicit Inspector(QWidget* parent = nullptr);

    void focusName();

protected:
    void refresh() override;
    void onSelectionChanged() override { refresh(); }

private:
    void showHeader();
    void orderTabStops();
    void buildForm(const std::vector<InspectorRow>& rows, bool keepsFocus);

    QLabel* title_;
    QLabel* help_;
    QLabel* problems_;
    QVBoxLayout* column_;
    QWidget* form_ = nullptr;
    std::vector<ValueField*> fields_;
    /// While this stays the same the fields are kept, and with them the keyboard focus.
    QStringList shape_;
};

} // namespace copse::editor
