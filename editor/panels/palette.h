#pragma once

#include "panels/document_panel.h"

class QLineEdit;
class QListWidgetItem;

namespace copse::editor {

class HintedList;

/// The node types. Drag one to the canvas, or activate it to add it at the selection.
class Palette : public DocumentPanel {
    Q_OBJECT

public:
    explicit Palette(QWidget* parent = nullptr);

    void focusSearch();

signals:
    /// A node could not be added.
    void refused(const QString& reason);

protected:
    void refresh() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addFrom(const QListWidgetItem* item);

    QLineEdit* search_;
    HintedList* list_;
    QStringList shown_; ///< Lets an edit to the tree leave the list and its scroll position alone.
};

} // namespace copse::editor
