#pragma once

#include "document/id_index.h"

#include <functional>
#include <unordered_map>

namespace copse::editor {

/// What turns one content into another: the nodes that differ, by id and value. Undo keeps one for each direction, so
/// an edit is just code that changes a copy, and cannot get its own undo wrong.
class Delta {
public:
    /// `index` is that of `from`, here and below.
    Delta(const Content& from, const IdIndex& index, const Content& to);

    [[nodiscard]] bool isEmpty() const { return !outline_ && records_.empty(); }
    /// Of the nodes that it adds or changes.
    [[nodiscard]] Ids ids() const;
    [[nodiscard]] Content applyTo(const Content& from, const IdIndex& index) const;

    /// The way back. `indexAfter` is that of what it leads to.
    [[nodiscard]] Delta inverse(const Content& from, const IdIndex& index, const IdIndex& indexAfter) const;

    /// Changes what it holds, for when paths change under the whole history.
    void rewrite(const std::function<void(DocumentFields&)>& changeFile,
                 const std::function<void(NodeFields&)>& changeNode);

private:
    /// All that is not in a node.
    struct Outline {
        DocumentFields file;
        std::string root;
        std::vector<std::pair<std::string, Pin>> loose;
        std::vector<Note> notes;

        friend bool operator==(const Outline&, const Outline&) = default;
    };
    struct Record {
        Node childless;
        Ids children;
    };

    Delta() = default;

    static Outline outlineOf(const Content& content);
    void compare(const Node& node, const Node* former, const IdIndex& index);
    void record(const Node& node);
    [[nodiscard]] Node build(const std::string& id, const IdIndex& index) const;

    std::optional<Outline> outline_;
    std::unordered_map<std::string, Record> records_;
};

} // namespace copse::editor
