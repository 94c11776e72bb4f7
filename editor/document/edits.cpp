#include "document/edits.h"

#include <functional>
#include <utility>

namespace copse::editor {
namespace {

/// Every edit here is its own inverse: it swaps what it holds with what the document has.
class Swap final : public QUndoCommand {
public:
    Swap(const QString& text, std::function<void()> swap) : swap_(std::move(swap)) {
        setText(QString(text).replace('\n', ' '));
    }

    void redo() override { swap_(); }
    void undo() override { swap_(); }

private:
    std::function<void()> swap_;
};

} // namespace

QUndoCommand* Edits::insert(TreeDocument& document, Node node, const Spot& spot, const QString& text) {
    const std::string id = node.id;
    return new Swap(text, [&document, id, spot, held = std::optional(std::move(node))]() mutable {
        toggle(document, id, spot, held);
    });
}

QUndoCommand* Edits::remove(TreeDocument& document, const std::string& id, const QString& text) {
    return new Swap(text, [&document, id, spot = document.spotOf(id), held = std::optional<Node>()]() mutable {
        toggle(document, id, spot, held);
    });
}

QUndoCommand* Edits::move(TreeDocument& document, const std::string& id, const Spot& spot, const QString& text) {
    return new Swap(text, [&document, id, other = spot]() mutable {
        const Spot to = std::exchange(other, document.spotOf(id));
        put(document, take(document, id), to);
    });
}

QUndoCommand* Edits::setFields(TreeDocument& document, NodeFields fields, const QString& text) {
    return new Swap(text, [&document, held = std::move(fields)]() mutable {
        std::swap(static_cast<NodeFields&>(*document.index_.at(held.id).node), held);
        touch(document, held.id);
    });
}

QUndoCommand* Edits::describe(TreeDocument& document, std::string name, std::string description) {
    return new Swap(QObject::tr("Describe Tree"),
                    [&document, heldName = std::move(name), heldDescription = std::move(description)]() mutable {
                        std::swap(document.content_.name, heldName);
                        std::swap(document.content_.description, heldDescription);
                        touch(document, {});
                    });
}

void Edits::toggle(TreeDocument& document, const std::string& id, const Spot& spot, std::optional<Node>& held) {
    if (held) {
        put(document, std::move(*held), spot);
        held.reset();
    } else {
        held = take(document, id);
    }
}

void Edits::put(TreeDocument& document, Node node, const Spot& spot) {
    std::string id = node.id;
    if (spot.parent.empty()) {
        document.content_.root = std::move(node);
    } else {
        std::vector<Node>& siblings = document.index_.at(spot.parent).node->children;
        siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(spot.index), std::move(node));
    }
    document.reindex();
    touch(document, std::move(id));
}

Node Edits::take(TreeDocument& document, const std::string& id) {
    const Spot spot = document.spotOf(id);
    const TreeDocument::Entry entry = document.index_.at(id);
    Node node = std::move(*entry.node);
    if (entry.parent == nullptr) {
        document.content_.root.reset();
    } else {
        entry.parent->children.erase(entry.parent->children.begin() + static_cast<std::ptrdiff_t>(spot.index));
    }
    document.reindex();
    touch(document, spot.parent);
    return node;
}

void Edits::touch(TreeDocument& document, std::string selection) {
    document.snapshot_.reset();
    document.selectionAfterEdit_ = std::move(selection);
    document.hasUnannouncedEdit_ = true;
}

} // namespace copse::editor
