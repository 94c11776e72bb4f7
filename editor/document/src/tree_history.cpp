// How a document changes: its undo steps, and how they stand to the file on disk.

#include "delta.h"
#include "document/references.h"
#include "document/saving.h"
#include "document/text.h"
#include "document/tree_document.h"
#include "offered_files.h"

#include <copse/base/limits.h>

#include <QScopeGuard>
#include <QUndoStack>

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

QString namesOfLost(const UndoGroup& undoGroup) {
    QStringList lost;
    for (std::size_t index = 0; index < undoGroup.documents.size(); ++index) {
        if (undoGroup.documents[index] == nullptr) {
            lost << undoGroup.names[static_cast<qsizetype>(index)];
        }
    }
    return listOfNames(lost);
}

std::size_t declarationCountOf(const Document& file) {
    return file.blackboard.members().size() + file.nodes.members().size() + file.types.members().size();
}

/// Whether two contents differ only in what never runs: loose branches and notes. `index` is that of the later one, and
/// `changed` are its nodes that are new or different.
bool runAlike(const Document& former, const Document& later, const IdIndex& index, const Ids& changed) {
    const auto rootIdOf = [](const Document& file) { return file.root ? file.root->id : std::string(); };
    const auto isInTree = [&](const std::string& id) { return later.root && index.topOf(id) == &*later.root; };
    return static_cast<const DocumentFields&>(former) == later && rootIdOf(former) == rootIdOf(later) &&
           std::ranges::none_of(changed, isInTree);
}

void takeNodesOf(const Content& from, Content& into) {
    into.file.root = from.file.root;
    into.loose = from.loose;
}

} // namespace

/// The stack only keeps steps in order. The document applies them once the stack has moved, so that whoever hears of a
/// change finds the history in agreement with it.
class TreeDocument::Step final : public QUndoCommand {
public:
    struct Way {
        Delta delta;
        Selection selection;
    };

    Step(const QString& label, Way forward, Way back, std::shared_ptr<UndoGroup> undoGroup)
        : QUndoCommand(label.simplified()),
          forward_(std::move(forward)),
          back_(std::move(back)),
          undoGroup_(std::move(undoGroup)) {}

    [[nodiscard]] const Way& way(bool forward) const { return forward ? forward_ : back_; }
    [[nodiscard]] const std::shared_ptr<UndoGroup>& undoGroup() const { return undoGroup_; }

    void rewritePaths(const PathMap& map) const {
        for (Way* each : {&forward_, &back_}) {
            each->delta.rewrite([&map](DocumentFields& file) { mapPaths(file, map); },
                                [&map](NodeFields& node) { mapPaths(node, map); });
        }
    }

private:
    // QUndoStack gives its commands only as constants.
    mutable Way forward_;
    mutable Way back_;
    std::shared_ptr<UndoGroup> undoGroup_;
};

bool TreeDocument::edit(const QString& label, const Change& change, const std::shared_ptr<UndoGroup>& undoGroup) {
    if (lock_) {
        return refuse(*lock_);
    }
    const auto draft = std::make_shared<Draft>(Draft{*content_, selection_});
    // A change expects the nodes that are shown. Those of a variant are its base's, so what it does to them is dropped.
    const bool borrowsNodes = shown_ && !isReloading_;
    if (borrowsNodes) {
        takeNodesOf(*shown_, *draft);
    }
    change(*draft);
    if (borrowsNodes) {
        takeNodesOf(*content_, *draft);
    }
    if (!isReloading_) {
        useOfferedFiles(*this, offered_, *draft);
    }
    Delta forward(*content_, index_, *draft);
    if (const Refusal reason = isReloading_ || (forward.isEmpty() && undoGroup)
                                   ? Refusal()
                                   : refusalToBecome(*draft, forward.isEmpty() && !(selection_.ids.empty() &&
                                                                                    draft->selection.ids.empty()))) {
        return refuse(*reason);
    }
    if (forward.isEmpty() && !(undoGroup && undoGroup->effect)) {
        setPreviewedProblems(std::nullopt);
        return false;
    }
    IdIndex index(*draft);
    if (index.levels() > kMaxTreeLevels) {
        return refuse(tr("A tree can be at most %1 levels deep.").arg(kMaxTreeLevels));
    }
    if (undoGroup) {
        undoGroup->documents.emplace_back(this);
        undoGroup->names << fileNameOf(path_);
    }
    Ids changed = forward.ids();
    Delta back = forward.inverse(*content_, index_, index);
    for (int undone = history_->index(); undone < history_->cleanIndex(); ++undone) {
        droppedGroups_.push_back(stepAt(undone)->undoGroup());
    }
    history_->push(new Step(label, {std::move(forward), draft->selection}, {std::move(back), selection_}, undoGroup));
    become(draft, std::move(index), draft->selection, std::move(changed));
    return true;
}

Refusal TreeDocument::refusalToBecome(const Content& draft, bool triesOnlyNodes) const {
    if (isGenerated()) {
        return tr("The game writes %1, so it cannot be edited here.").arg(fileNameOf(path_));
    }
    if (isNodeFile() && (!draft.tops().empty() || !draft.notes.empty())) {
        return tr("A node file has only declarations. Nodes go in a tree.");
    }

    const bool addsNodesOrDeclarations = draft.tops().size() > content_->tops().size() ||
                                         declarationCountOf(draft.file) > declarationCountOf(content_->file);
    if (isVariant() && !draft.file.base.empty() && (addsNodesOrDeclarations || triesOnlyNodes)) {
        return tr("A variant shows the nodes of %1. Open that to change them.").arg(fileNameOf(nodesPath()));
    }
    return std::nullopt;
}

void TreeDocument::joinGroup(const QString& label, const std::shared_ptr<UndoGroup>& undoGroup,
                             const Selection& after) {
    const auto effect = std::exchange(undoGroup->effect, [](bool /*forward*/) { return Refusal(); });
    edit(label, [&after](Draft& draft) { draft.selection = after; }, undoGroup);
    undoGroup->effect = effect;
}

void TreeDocument::travel(bool forward) {
    const auto nextOf = [forward](const TreeDocument& document) {
        return document.stepAt(document.history_->index() - (forward ? 0 : 1));
    };
    const Step* step = nextOf(*this);
    if (step == nullptr) {
        return;
    }
    UndoGroup* undoGroup = step->undoGroup().get();
    std::vector<QPointer<TreeDocument>> documents =
        undoGroup != nullptr ? undoGroup->documents : std::vector{QPointer(this)};
    std::erase(documents, nullptr);
    for (const TreeDocument* document : documents) {
        if (const Step* next = nextOf(*document); next == nullptr || next->undoGroup().get() != undoGroup) {
            refuse((forward ? tr("“%1” cannot be redone, because it also changed %2, which has been edited since.")
                            : tr("“%1” also changed %2. Undo the later edits there first."))
                       .arg(step->text(), fileNameOf(document->path())));
            return;
        }
    }
    if (const Refusal reason = undoGroup != nullptr && undoGroup->effect ? undoGroup->effect(forward) : Refusal()) {
        undoGroup->effect = nullptr; // Or it would bar the way to all the steps beyond it.
        refuse(tr("%1 Try again to pass over “%2”.").arg(*reason, step->text()));
        return;
    }
    if (const QString lost = undoGroup != nullptr ? namesOfLost(*undoGroup) : QString(); !lost.isEmpty()) {
        emit told(tr("“%1” also changed %2, which has been closed and left as it is. They may no longer match.")
                      .arg(step->text(), lost));
    }
    const auto apply = [&nextOf, forward](TreeDocument* document) {
        const Step::Way& way = nextOf(*document)->way(forward);
        auto content = std::make_shared<const Content>(way.delta.applyTo(*document->content_, document->index_));
        if (forward) {
            document->history_->redo();
        } else {
            document->history_->undo();
        }
        document->become(content, IdIndex(*content), way.selection, way.delta.ids());
    };
    if (documents.size() == 1) {
        apply(this);
    } else {
        changeSeveral([&] { std::ranges::for_each(documents, apply); });
    }
}

void TreeDocument::become(std::shared_ptr<const Content> content, IdIndex index, const Selection& selection,
                          std::optional<Ids> changed) {
    former_ = snapshot();
    changed_ = std::move(changed);
    // Views may still point into the former content until they have heard of the change.
    const std::shared_ptr<const Content> former = std::exchange(content_, std::move(content));
    index_ = std::move(index);
    const std::shared_ptr<const Content> formerShown = showBase();
    const Selection formerSelection = std::exchange(selection_, existing(selection));
    emit edited(!changed_ || !runAlike(former->file, content_->file, index_, *changed_));
    if (selection_ != formerSelection) {
        emit selectionChanged();
    }
    emit diskStateChanged();
}

const TreeDocument::Step* TreeDocument::stepAt(int index) const {
    return static_cast<const Step*>(history_->command(index));
}

std::vector<const TreeDocument::Step*> TreeDocument::unsavedSteps() const {
    const int saved = std::max(history_->cleanIndex(), 0);
    std::vector<const Step*> steps;
    for (int index = std::min(saved, history_->index()); index < std::max(saved, history_->index()); ++index) {
        steps.push_back(stepAt(index));
    }
    return steps;
}

std::vector<const UndoGroup*> TreeDocument::unsavedGroups() const {
    std::vector<const UndoGroup*> groups;
    for (const Step* step : unsavedSteps()) {
        groups.push_back(step->undoGroup().get());
    }
    for (const std::shared_ptr<UndoGroup>& group : droppedGroups_) {
        groups.push_back(group.get());
    }
    std::erase_if(groups, [](const UndoGroup* group) { return group == nullptr || group->documents.size() < 2; });
    return groups;
}

void TreeDocument::changeSeveral(const std::function<void()>& change) {
    emit severalChanging(true);
    const auto finish = qScopeGuard([this] { emit severalChanging(false); });
    change();
}

bool TreeDocument::isModified() const {
    return history_->cleanIndex() < 0 ||
           std::ranges::any_of(unsavedSteps(), [](const Step* step) { return !step->way(true).delta.isEmpty(); });
}

bool TreeDocument::wasChangedOnDisk() const {
    const Result<std::string> bytes = readFile(path_);
    return bytes && bytes.value != bytesOnDisk_;
}

Problems TreeDocument::saveAs(std::string path) {
    const PathMap rebase = rebasing(path_, path);
    Content saved = *content_;
    mapPaths(saved, rebase);
    std::string text = textFor(saved);
    Problems problems = saveCopseFile(path, text);
    if (problems.empty()) {
        noteSaved(std::move(path), rebase, std::move(text));
    }
    return problems;
}

Problems TreeDocument::saveTogether(const std::vector<TreeDocument*>& documents) {
    FileChanges files;
    std::vector<std::string> texts;
    for (const TreeDocument* document : documents) {
        if (Problems problems = files.save(document->path_, texts.emplace_back(document->text())); !problems.empty()) {
            return problems;
        }
    }
    for (std::size_t index = 0; index < documents.size(); ++index) {
        documents[index]->noteSaved(documents[index]->path_, std::identity(), std::move(texts[index]));
    }
    return {};
}

void TreeDocument::noteSaved(std::string path, const PathMap& map, std::string text) {
    firstComment_.reset();
    history_->setClean();
    droppedGroups_.clear();
    follow(std::move(path), map, std::move(text));
}

Problems TreeDocument::reload() {
    Result<std::string> bytes = readFile(path_);
    Result<Document> file = bytes ? readDocument(*bytes, path_) : Result<Document>{std::nullopt, bytes.problems};
    if (!file) {
        return std::move(file.problems);
    }
    bytesOnDisk_ = std::move(bytes.value);
    reloadAs(std::move(*file));
    return {};
}

void TreeDocument::reloadAs(Document file) {
    firstComment_ = file.firstComment;
    isReloading_ = true;
    edit(tr("Reload"), [&file](Draft& draft) { static_cast<Content&>(draft) = unpack(std::move(file)); });
    isReloading_ = false;
    history_->setClean();
    droppedGroups_.clear();
    emit diskStateChanged();
}

void TreeDocument::divergeFrom(std::optional<std::string> bytesOnDisk) {
    bytesOnDisk_ = std::move(bytesOnDisk);
    history_->resetClean();
    emit diskStateChanged();
}

void TreeDocument::follow(std::string path, const PathMap& map, std::optional<std::string> bytesOnDisk) {
    bytesOnDisk_ = std::move(bytesOnDisk);
    for (int index = 0; index < history_->count(); ++index) {
        stepAt(index)->rewritePaths(map);
    }
    const auto content = std::make_shared<Content>(*content_);
    const bool namesOthers = mapPaths(*content, map);
    const std::string formerPath = std::exchange(path_, std::move(path));
    if (formerPath != path_) {
        emit moved(formerPath);
    }
    if (namesOthers) {
        become(content, IdIndex(*content), Selection(selection_), std::nullopt);
    }
    emit diskStateChanged();
}

} // namespace copse::editor
