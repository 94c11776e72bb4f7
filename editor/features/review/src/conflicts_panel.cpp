#include "conflicts_panel.h"

#include "document/text.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <QPushButton>

namespace copse::editor {

ConflictsPanel::ConflictsPanel(QWidget* parent)
    : DocumentPanel(parent),
      list_(new HintedList(tr("No conflicts."))),
      ours_(new QPushButton(tr("Keep Ours"))),
      theirs_(new QPushButton(tr("Take Theirs"))) {
    QLabel* hint = wrappingLabel("muted", tr("The tree cannot run until each is settled."));
    list_->setWordWrap(true);
    addBarAbove(*list_, *this, {ours_, theirs_, hint}, hint);
    connect(ours_, &QPushButton::clicked, this, [this] { settle(interop::Side::Ours); });
    connect(theirs_, &QPushButton::clicked, this, [this] { settle(interop::Side::Theirs); });
    list_->onChosen(
        [this](const QListWidgetItem* item) { emit nodeChosen(std::string(conflicts_.at(list_->row(item)).node)); });
}

void ConflictsPanel::refresh() {
    const int former = list_->currentRow();
    const std::size_t formerCount = conflicts_.size();
    // Each conflict is an error, and looking for them reads the whole tree.
    const bool mayHaveAny = document() != nullptr && hasErrors(document()->analysis().problems);
    conflicts_ = mayHaveAny ? interop::conflictsIn(*document()->snapshot()) : decltype(conflicts_)();
    list_->clear();
    for (const interop::Conflict& conflict : conflicts_) {
        list_->addRow(themedIcon("error", &Theme::failure),
                      (conflict.node.empty() ? QString() : titleOf(*document(), {conflict.node}) + ": ") +
                          toQt(conflict.about));
    }
    list_->setCurrentRow(std::min(std::max(former, 0), list_->count() - 1));
    ours_->setEnabled(!conflicts_.empty());
    theirs_->setEnabled(!conflicts_.empty());
    if (conflicts_.size() != formerCount) {
        emit countChanged(list_->count());
    }
}

void ConflictsPanel::onSelectionChanged() {
    const int row = list_->currentRow();
    const auto first = std::ranges::find(conflicts_, document()->current(), &interop::Conflict::node);
    if (first != conflicts_.end() && (row < 0 || conflicts_.at(row).node != first->node)) {
        list_->setCurrentRow(static_cast<int>(first - conflicts_.begin()));
    }
}

void ConflictsPanel::settle(interop::Side side) {
    if (list_->currentRow() < 0) {
        return;
    }
    const interop::Conflict conflict = conflicts_.at(list_->currentRow());
    // Through its text, since a conflict can be about a loose branch or a note.
    Result<Document> file = readDocument(document()->text(), document()->path());
    const std::optional<std::string> refusal =
        file ? interop::resolve(*file, conflict, side) : file.problems.front().message;
    if (refusal) {
        document()->refuse(asSentence(*refusal));
        return;
    }
    document()->edit(side == interop::Side::Ours ? ours_->text() : theirs_->text(), [&](Draft& draft) {
        static_cast<Content&>(draft) = unpack(std::move(*file));
        draft.selection = {{conflict.node}};
    });
}

Remarks ConflictsPanel::remarks() const {
    Remarks remarks;
    for (const interop::Conflict& conflict : conflicts_) {
        remarks[conflict.node] = {Remark::Tone::Bad, tr("conflict"), {}}; // The node's problem gives the details.
    }
    return remarks;
}

} // namespace copse::editor
