#include "widgets/document_panel.h"

namespace copse::editor {

void DocumentPanel::setDocument(TreeDocument* document) {
    if (document_ != nullptr) {
        document_->disconnect(this);
    }
    document_ = document;
    if (document != nullptr) {
        connect(document, &TreeDocument::changed, this, &DocumentPanel::refresh);
        connect(document, &TreeDocument::selectionChanged, this, &DocumentPanel::onSelectionChanged);
        connect(document, &TreeDocument::diskStateChanged, this, &DocumentPanel::onDiskStateChanged);
        connect(document, &TreeDocument::problemsChanged, this, &DocumentPanel::onProblemsChanged);
    }
    refresh();
}

} // namespace copse::editor
