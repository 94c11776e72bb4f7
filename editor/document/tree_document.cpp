#include "document/tree_document.h"

#include "document/edits.h"
#include "document/saving.h"
#include "document/text.h"

#include <QRandomGenerator>

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

/// Fifty random bits, so that ids made on two branches of a repository do not collide.
std::string randomId() {
    constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyz23456789";
    std::string id(10, ' ');
    std::ranges::generate(id, [&] { return kLetters[QRandomGenerator::global()->bounded(32U)]; });
    return id;
}

std::size_t heightOf(const Node& node) {
    std::size_t below = 0;
    for (const Node& child : node.children) {
        below = std::max(below, heightOf(child));
    }
    return below + 1;
}

const NodeType* findType(const std::vector<NodeType>& types, std::string_view name) {
    const auto found = std::ranges::find(types, name, &NodeType::name);
    return found != types.end() ? &*found : nullptr;
}

/// Something that runs, so that adding a built-in does not at once break the tree.
std::optional<Json> startingValue(const ParamType& param) {
    if (param.form == ParamForm::Expression) {
        return "true";
    }
    if (param.required && param.form == ParamForm::Plain && param.type.isNumber()) {
        return param.max ? (param.min.value_or(0) + *param.max) / 2 : std::max(param.min.value_or(1), 1.0);
    }
    return std::nullopt;
}

QString tooDeep() {
    return TreeDocument::tr("A tree can be at most 256 levels deep");
}

} // namespace

TreeDocument::TreeDocument(std::string path, Document content, std::optional<std::string> bytesOnDisk)
    : path_(std::move(path)), bytesOnDisk_(std::move(bytesOnDisk)), content_(std::move(content)) {
    reindex();
    // Once for each undo step, however many commands it has.
    connect(&undoStack_, &QUndoStack::indexChanged, this, [this] {
        if (std::exchange(hasUnannouncedEdit_, false)) {
            const bool selectsAnother = std::exchange(selection_, selectionAfterEdit_) != selectionAfterEdit_;
            emit edited();
            if (selectsAnother) {
                emit selectionChanged();
            }
        }
    });
}

TreeDocument::~TreeDocument() {
    undoStack_.disconnect(); // Its destructor sends signals.
}

bool TreeDocument::wasChangedOnDisk() const {
    const Result<std::string> bytes = readFile(path_);
    return bytes && bytes.value != bytesOnDisk_;
}

std::shared_ptr<const Document> TreeDocument::snapshot() const {
    if (!snapshot_) {
        snapshot_ = std::make_shared<const Document>(content_);
    }
    return snapshot_;
}

const Node* TreeDocument::node(const std::string& id) const {
    const auto found = index_.find(id);
    return found != index_.end() ? found->second.node : nullptr;
}

Spot TreeDocument::spotOf(const std::string& id) const {
    const auto found = index_.find(id);
    if (found == index_.end() || found->second.parent == nullptr) {
        return {};
    }
    const auto [child, parent] = found->second;
    return {parent->id, static_cast<std::size_t>(child - parent->children.data())};
}

bool TreeDocument::isWithin(const std::string& id, const std::string& ancestor) const {
    return !id.empty() && (id == ancestor || isWithin(spotOf(id).parent, ancestor));
}

std::size_t TreeDocument::levelOf(const std::string& id) const {
    return id.empty() ? 0 : 1 + levelOf(spotOf(id).parent);
}

void TreeDocument::setAnalysis(TreeAnalysis analysis) {
    analysis_ = std::move(analysis);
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

std::optional<std::string> TreeDocument::subtreePathOf(const Node& node) const {
    const std::string& reference = node.params["tree"].text();
    const NodeType* type = reference.empty() ? nullptr : typeNamed(node.type);
    return type != nullptr && type->builtin && type->name == "Subtree" ? std::optional(resolvePath(path_, reference))
                                                                       : std::nullopt;
}

void TreeDocument::select(const std::string& id) {
    if (id != selection_ && (id.empty() || node(id) != nullptr)) {
        selection_ = id;
        emit selectionChanged();
    }
}

std::optional<QString> TreeDocument::refusal(const Spot& spot, const std::string& moving) const {
    const Node* parent = node(spot.parent);
    if (parent == nullptr) {
        return content_.root ? std::optional(tr("A tree has only one root")) : std::nullopt;
    }
    const Node* moved = node(moving);
    if (moved != nullptr && isWithin(spot.parent, moving)) {
        return tr("A node cannot go inside itself");
    }
    const NodeType* type = typeNamed(parent->type);
    const bool staysWithParent = moved != nullptr && spotOf(moving).parent == spot.parent;
    if (type != nullptr && !staysWithParent && parent->children.size() >= type->arity.max) {
        return tr("%1 takes %2").arg(spacedWords(parent->type), toQt(type->arity.text()));
    }
    if (levelOf(spot.parent) + (moved != nullptr ? heightOf(*moved) : 1) > kMaxTreeLevels) {
        return tooDeep();
    }
    return std::nullopt;
}

std::optional<QString> TreeDocument::wrapRefusal(const std::string& id, const std::string& type) const {
    const NodeType* wrapper = typeNamed(type);
    const Node* wrapped = node(id);
    if (wrapper == nullptr || wrapped == nullptr || wrapper->arity.max == 0) {
        return tr("%1 takes no children").arg(spacedWords(type));
    }
    return levelOf(id) + heightOf(*wrapped) > kMaxTreeLevels ? std::optional(tooDeep()) : std::nullopt;
}

Spot TreeDocument::spotNearSelection() const {
    const Node* selected = node(selection_);
    if (selected == nullptr) {
        return content_.root ? Spot{content_.root->id, content_.root->children.size()} : Spot{};
    }
    Spot spot{selected->id, selected->children.size()};
    while (refusal(spot) && !spotOf(spot.parent).parent.empty()) {
        spot = spotOf(spot.parent);
        ++spot.index;
    }
    return spot;
}

Node TreeDocument::newNode(const std::string& type) const {
    Node added;
    added.type = type;
    while (added.id.empty() || node(added.id) != nullptr) {
        added.id = randomId();
    }
    if (const NodeType* described = typeNamed(type); described != nullptr && described->builtin) {
        for (const ParamType& param : described->params) {
            if (std::optional<Json> value = startingValue(param)) {
                added.params.set(param.name, std::move(*value));
            }
        }
    }
    return added;
}

void TreeDocument::add(const std::string& type, const Spot& spot) {
    if (!refusal(spot)) {
        undoStack_.push(Edits::insert(*this, newNode(type), spot, tr("Add %1").arg(spacedWords(type))));
    }
}

void TreeDocument::wrap(const std::string& id, const std::string& type) {
    if (wrapRefusal(id, type)) {
        return;
    }
    const Spot spot = spotOf(id);
    Node wrapper = newNode(type);
    wrapper.children.push_back(*node(id));
    std::swap(wrapper.weight, wrapper.children.front().weight); // A weight belongs to the place, not the node.
    undoStack_.beginMacro(tr("Wrap in %1").arg(spacedWords(type)));
    undoStack_.push(Edits::remove(*this, id, {}));
    undoStack_.push(Edits::insert(*this, std::move(wrapper), spot, {}));
    undoStack_.endMacro();
}

void TreeDocument::remove(const std::string& id) {
    if (const Node* removed = node(id)) {
        undoStack_.push(Edits::remove(*this, id, tr("Delete %1").arg(titleOf(*removed))));
    }
}

void TreeDocument::move(const std::string& id, Spot spot) {
    if (node(id) == nullptr || refusal(spot, id)) {
        return;
    }
    const Spot from = spotOf(id);
    if (from.parent == spot.parent && from.index < spot.index) {
        --spot.index;
    }
    if (spot != from) {
        undoStack_.push(Edits::move(*this, id, spot, tr("Move %1").arg(titleOf(*node(id)))));
    }
}

void TreeDocument::setFields(const NodeFields& fields, const QString& action) {
    if (const NodeFields* present = node(fields.id); present != nullptr && *present != fields) {
        undoStack_.push(Edits::setFields(*this, fields, action));
    }
}

void TreeDocument::describe(const std::string& name, const std::string& description) {
    if (name != content_.name || description != content_.description) {
        undoStack_.push(Edits::describe(*this, name, description));
    }
}

Problems TreeDocument::saveAs(std::string path) {
    std::optional<Document> rebased = withPathsFrom(*this, path);
    std::string text = writeDocument(rebased ? *rebased : content_);
    Problems problems = writeTreeFile(path, text);
    if (!problems.empty()) {
        return problems;
    }
    if (rebased) {
        content_ = std::move(*rebased);
        snapshot_.reset();
        reindex();
        undoStack_.clear();
    }
    content_.firstComment.reset();
    bytesOnDisk_ = std::move(text);
    undoStack_.setClean();
    emit saved(std::exchange(path_, std::move(path)));
    return problems;
}

void TreeDocument::reindex() {
    index_.clear();
    if (content_.root) {
        index_.emplace(content_.root->id, Entry{&*content_.root, nullptr});
        forEachNode(*content_.root, [this](Node& parent) {
            for (Node& child : parent.children) {
                index_.emplace(child.id, Entry{&child, &parent});
            }
        });
    }
}

} // namespace copse::editor
