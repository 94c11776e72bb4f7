// What a document holds and what is selected in it. Its history and its file are in tree_history.cpp.

#include "document/tree_document.h"

#include "document/references.h"
#include "offered_files.h"

#include <copse/files/disk.h>
#include <copse/load/file_kinds.h>
#include <copse/runtime/names.h>
#include <copse/runtime/program_parts.h>
#include <copse/write/write_declarations.h>
#include <copse/write/write_document.h>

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
    const std::optional<Node>& top = content().file.root;
    return top ? &*top : nullptr;
}

const Note* TreeDocument::note(const std::string& id) const {
    const auto found = std::ranges::find(content_->notes, id, &Note::id);
    return found != content_->notes.end() ? &*found : nullptr;
}

Spot TreeDocument::spotOf(const std::string& id) const {
    const auto [child, parent] = shownIndex().find(id);
    if (parent != nullptr) {
        return {parent->id, static_cast<std::size_t>(child - parent->children.data())};
    }
    const auto loose = std::ranges::find(content_->loose, child, [](const LooseBranch& each) { return &each.root; });
    return loose != content_->loose.end() ? Spot{.parent = {}, .loose = loose->pin.at} : Spot{};
}

const Node* TreeDocument::topOf(const std::string& id) const {
    return shownIndex().topOf(id);
}

Ids TreeDocument::branchesOf(const Ids& ids) const {
    const std::unordered_set<std::string_view> wanted(ids.begin(), ids.end());
    Ids branches;
    for (const Node* top : content().tops()) {
        collectBranches(*top, wanted, branches);
    }
    return branches;
}

const NodeNames& TreeDocument::names() const {
    if (named_.lock() != shownSnapshot()) {
        named_ = shownSnapshot();
        names_ = NodeNames(content().tops());
    }
    return names_;
}

void TreeDocument::setAnalysis(TreeAnalysis analysis) {
    analysis_ = std::move(analysis);
    previewed_.reset();
    const std::shared_ptr<const Content> former = showBase();
    emit changed();
    if (former != nullptr) {
        setSelection(selection_); // The base may have lost a node.
    }
}

std::shared_ptr<const Content> TreeDocument::showBase() {
    std::shared_ptr<const Content> former = std::exchange(shown_, nullptr);
    shownIndex_.reset();
    if (const TreeAnalysis::File* body = isVariant() ? analysis_.findTree(analysis_.bodyPath) : nullptr) {
        auto shown = std::make_shared<Content>(*content_);
        shown->file.root = body->document->root;
        shownIndex_.emplace(*shown);
        shown_ = std::move(shown);
    }
    return former;
}

bool TreeDocument::isNodeFile() const {
    return kindByName(path_) == FileKind::Nodes;
}

std::string TreeDocument::textFor(const Content& content) const {
    return isNodeFile() ? nodeFileText(documentJson(content.file)) : textOf(content);
}

const detail::ProjectKey* TreeDocument::projectKey(std::string_view name) const {
    const auto found = std::ranges::find_if(analysis_.projectKeys,
                                            [name](const detail::ProjectKey& key) { return key.info.name == name; });
    return found != analysis_.projectKeys.end() ? &*found : nullptr;
}

bool TreeDocument::isOnlyOffered(std::string_view key) const {
    return std::ranges::any_of(offered_, [key](const OfferedFile& file) { return file.keys.contains(key); });
}

const Json* TreeDocument::declarationOfKey(std::string_view name) const {
    const TreeAnalysis::File* body = isVariant() ? analysis_.findTree(analysis_.bodyPath) : nullptr;
    if (const Json* own = (body != nullptr ? *body->document : content_->file).blackboard.find(name)) {
        return own;
    }
    const detail::ProjectKey* shared = projectKey(name);
    return shared != nullptr ? &shared->declaration : nullptr;
}

std::string TreeDocument::fileOfNodeType(const std::string& name) const {
    const auto found = analysis_.declaringFiles.find("node " + name);
    if (content_->file.nodes.find(name) != nullptr) {
        return path_;
    }
    return found != analysis_.declaringFiles.end() ? found->second : std::string();
}

std::string TreeDocument::fileOfValueType(const std::string& name) const {
    const auto found = analysis_.declaringFiles.find("type " + name);
    if (content_->file.types.find(name) != nullptr) {
        return path_;
    }
    return found != analysis_.declaringFiles.end() ? found->second : std::string();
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
    if (reference.empty()) {
        return std::nullopt;
    }
    std::string called = resolvePath(nodesPath(), reference);
    for (const JsonMember& entry : content_->file.replacements.members()) {
        if (resolvePath(path_, entry.key) == called) {
            return resolvePath(path_, entry.value.text());
        }
    }
    return called;
}

void TreeDocument::previewProblems(const Change& change) {
    const auto draft = std::make_shared<Draft>(Draft{*content_, selection_});
    change(*draft);
    useOfferedFiles(*this, offered_, *draft);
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
    // While a node file is edited along with this one, its keys are not known yet.
    const bool mayBeOfProject = !content_->file.uses.items().empty() || !offered_.empty() || isVariant();
    if (!selection.ids.empty() || (!mayBeOfProject && content_->file.blackboard.find(selection.key) == nullptr)) {
        selection.key.clear();
    }
    return selection;
}

} // namespace copse::editor
