#pragma once

#include "edits/search.h"
#include "widgets/document_panel.h"

class QLineEdit;

namespace copse::editor {

class HintedList;

/// Searches all the trees of the folder, for text or for the uses of something.
class FindPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit FindPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// Starts from the tree in front. `title` says what is looked for.
    void findUses(Query query, const QString& title);
    void startTyping();

signals:
    void chosen(const std::string& file, const copse::editor::Selection& where);

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    void start(Query query, const QString& prompt);
    void list(const Findings& findings);

    Workspace* workspace_;
    HintedList* list_;
    QLineEdit* search_;
    Query query_;
    QPointer<TreeDocument> start_; ///< It stays while hits bring other trees to the front, and so does their order.
    std::vector<Hit> hits_;
};

} // namespace copse::editor
