#pragma once

#include <copse/load.h>

#include <QObject>
#include <QUndoStack>

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

namespace copse::editor {

/// A place among a node's children, or the root's place if `parent` is empty.
struct Spot {
    std::string parent;
    std::size_t index = 0;

    friend bool operator==(const Spot&, const Spot&) = default;
};

/// What drags of a node type from the palette carry: the type's name as a tree file writes it.
inline constexpr const char* kNodeTypeMimeType = "application/x-copse-node-type";

/// An open tree file, with its undo history and selection. Each edit is one undo step.
class TreeDocument : public QObject {
    Q_OBJECT

public:
    /// `path` is absolute. A new tree has one too, where it would be saved, so that its relative paths mean something.
    TreeDocument(std::string path, Document content, std::optional<std::string> bytesOnDisk);
    ~TreeDocument() override;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool isOnDisk() const { return bytesOnDisk_.has_value(); }
    /// Whether the file differs from what was last opened or saved.
    [[nodiscard]] bool wasChangedOnDisk() const;
    [[nodiscard]] bool isModified() const { return !undoStack_.isClean(); }
    [[nodiscard]] QUndoStack& undoStack() { return undoStack_; }

    [[nodiscard]] const Document& content() const { return content_; }
    /// A copy that later edits leave alone.
    [[nodiscard]] std::shared_ptr<const Document> snapshot() const;

    [[nodiscard]] const Node* node(const std::string& id) const;
    [[nodiscard]] Spot spotOf(const std::string& id) const;
    /// Whether a node is `ancestor` or lies below it.
    [[nodiscard]] bool isWithin(const std::string& id, const std::string& ancestor) const;

    [[nodiscard]] const TreeAnalysis& analysis() const { return analysis_; }
    void setAnalysis(TreeAnalysis analysis);
    /// Null for an unknown type.
    [[nodiscard]] const NodeType* typeNamed(std::string_view name) const;
    /// The name to write for a type: a built-in that the game hides needs its prefix.
    [[nodiscard]] std::string nameToWrite(const NodeType& type) const;
    /// The file that a Subtree node runs.
    [[nodiscard]] std::optional<std::string> subtreePathOf(const Node& node) const;

    /// Empty if nothing is selected.
    [[nodiscard]] const std::string& selection() const { return selection_; }
    void select(const std::string& id);

    /// Why a node cannot go to a spot. `moving` is its id, or empty for a new node.
    [[nodiscard]] std::optional<QString> refusal(const Spot& spot, const std::string& moving = {}) const;
    [[nodiscard]] std::optional<QString> wrapRefusal(const std::string& id, const std::string& type) const;
    /// Where a new node goes when no place is given: below the selection if it has room, or else beside it.
    [[nodiscard]] Spot spotNearSelection() const;

    // An edit that is refused, or that would change nothing, does nothing.
    void add(const std::string& type, const Spot& spot);
    void wrap(const std::string& id, const std::string& type);
    void remove(const std::string& id);
    /// The spot's index counts the children as they are before the move.
    void move(const std::string& id, Spot spot);
    void setFields(const NodeFields& fields, const QString& action);
    void describe(const std::string& name, const std::string& description);

    /// Writes the file; a failure leaves the old one whole. Saving to another folder rewrites the tree's relative
    /// paths, and then forgets the undo history, whose paths would lead nowhere.
    [[nodiscard]] Problems saveAs(std::string path);

signals:
    /// The content changed. The workspace answers with a new analysis.
    void edited();
    /// There is new content to show, and the analysis matches it.
    void changed();
    void selectionChanged();
    void saved(const std::string& formerPath);

private:
    friend class Edits;

    struct Entry {
        Node* node = nullptr;
        Node* parent = nullptr;
    };

    void reindex();
    [[nodiscard]] Node newNode(const std::string& type) const;
    [[nodiscard]] std::size_t levelOf(const std::string& id) const;

    std::string path_;
    std::optional<std::string> bytesOnDisk_;
    Document content_;
    mutable std::shared_ptr<const Document> snapshot_;
    std::unordered_map<std::string, Entry> index_;
    TreeAnalysis analysis_;
    std::string selection_;
    std::string selectionAfterEdit_;
    bool hasUnannouncedEdit_ = false;
    QUndoStack undoStack_;
};

} // namespace copse::editor
