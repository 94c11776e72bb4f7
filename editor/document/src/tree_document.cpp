// What a document holds and what is selected in it. Its history and its file are in tree_history.cpp.

#include "document/tree_document.h"

#include "document/references.h"

#include <copse/files/disk.h>
#include <copse/runtime/names.h>
#include <copse/runtime/program_parts.h>

#include <QUndoStack>

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

const NodeType* findType(const std::vector<NodeType>& types, std::string_view name) {
    const auto found = std::ranges::find(types, name, &NodeType::name);
    return found != types.end() ? &*found : nullptr;
}

void collectBranches(const Node& node, const std::unordered_set<std::string_view>& wanted, Ids& branches) {
    if (wanted.contains(node.id)) {
        branches.push_back(node.id);
        return;
    }
    for (const Node& child : node.children) {
        collectBranches(child, wanted, branches);
    }
}

} // namespace

TreeDocument::TreeDocument(std::string path, Document file, std::optional<std::string> bytesOnDisk)
    : path_(std::move(path)),
      bytesOnDisk_(std::move(bytesOnDisk)),
      firstComment_(file.firstComment),
      content_(std::make_shared<const Content>(unpack(std::move(file)))),
      index_(*content_),
      history_(new QUndoStack(this)) {}

TreeDocument::~TreeDocument() {
    history_->disconnect(); // Its destructor sends signals.
}

const Ids* TreeDocument::changedSince(const std::shared_ptr<const Document>& earlier) const {
    return changed_ && earlier != nullptr && earlier == former_.lock() ? &*changed_ : nullptr;
}

const Node* TreeDocument::root() const {
    const std::optional<Node>& top = content_->file.root;
    return top ? &*top : nullptr;
}

const Note* TreeDocument::note(const std::string& id) const {
    const auto found = std::ranges::find(content_->notes, id, &Note::id);
    return found != content_->notes.end() ? &*found : nullptr;
}

Spot TreeDocument::spotOf(const std::string& id) const {
    const auto [child, parent] = index_.find(id);
    if (parent != nullptr) {
        return {parent->id, static_cast<std::size_t>(child - parent->children.data())};
    }
    const auto loose = std::ranges::find(content_->loose, child, [](const LooseBranch& each) { return &each.root; });
    return loose != content_->loose.end() ? Spot{.parent = {}, .loose = loose->pin.at} : Spot{};
}

const Node* TreeDocument::topOf(const std::string& id) const {
    const Node* parent = parentOf(id);
    return parent != nullptr ? topOf(parent->id) : node(id);
}

Ids TreeDocument::branchesOf(const Ids& ids) const {
    const std::unordered_set<std::string_view> wanted(ids.begin(), ids.end());
    Ids branches;
    for (const Node* top : content_->tops()) {
        collectBranches(*top, wanted, branches);
    }
    return branches;
}

void TreeDocument::setAnalysis(TreeAnalysis analysis) {
    analysis_ = std::move(analysis);
    previewed_.reset();
    emit changed();
}

const NodeType* TreeDocument::typeNamed(std::string_view name) const {
    if (name.starts_with(kBuiltinPrefix)) {
        return findType(builtinNodeTypes(), name.substr(kBuiltinPrefix.size()));
    }
    const NodeType* ofGame = findType(analysis_.gameTypes, name);
    return ofGame != nullptr ? ofGame : findType(builtinNodeTypes(), name);
}

std::string TreeDocument::nameToWrite(const NodeType& type) const {
    const bool hidden = type.builtin && findType(analysis_.gameTypes, type.name) != nullptr;
    return hidden ? std::string(kBuiltinPrefix) + type.name : type.name;
}

std::optional<std::string> TreeDocument::subtreePathOf(const NodeFields& node) const {
    const std::string& reference = subtreeReferenceOf(node);
    return reference.empty() ? std::nullopt : std::optional(resolvePath(path_, reference));
}

void TreeDocument::previewProblems(const Change& change) {
    const auto draft = std::make_shared<Draft>(Draft{*content_, selection_});
    change(*draft);
    emit previewRequested({draft, &draft->file});
}

void TreeDocument::setPreviewedProblems(std::optional<Problems> problems) {
    if (problems != previewed_) {
        previewed_ = std::move(problems);
        emit problemsChanged();
    }
}

void TreeDocument::setSelection(Selection selection) {
    if (Selection wanted = existing(std::move(selection)); wanted != selection_) {
        selection_ = std::move(wanted);
        setPreviewedProblems(std::nullopt);
        emit selectionChanged();
    }
}

bool TreeDocument::refuse(const QString& reason) {
    emit told(reason);
    return false;
}

Selection TreeDocument::existing(Selection selection) const {
    std::erase_if(selection.ids, [this](const std::string& id) { return node(id) == nullptr && note(id) == nullptr; });
    if (!selection.ids.empty() || content_->file.blackboard.find(selection.key) == nullptr) {
        selection.key.clear();
    }
    return selection;
}

} // namespace copse::editor
