#pragma once

#include "document/tree_document.h"

#include <QPointer>
#include <QWidget>

namespace copse::editor {

/// A panel about whichever tree is in front.
class DocumentPanel : public QWidget {
public:
    /// Null for none.
    void setDocument(TreeDocument* document);

protected:
    using QWidget::QWidget;

    [[nodiscard]] TreeDocument* document() const { return document_; }

    /// Called when the document is replaced or changes.
    virtual void refresh() = 0;
    virtual void onSelectionChanged() {}
    virtual void onDiskStateChanged() {}
    /// Called as something is being typed; see TreeDocument::problems.
    virtual void onProblemsChanged() {}

private:
    QPointer<TreeDocument> document_;
};

} // namespace copse::editor
