#pragma once

#include "document/content.h"

#include <QHash>

namespace copse::editor {

/// Finds nodes and their parents by id. It points into a content, which must stay as it is.
class IdIndex {
public:
    struct Entry {
        const Node* node = nullptr;
        const Node* parent = nullptr;
    };

    IdIndex() = default;
    explicit IdIndex(const Content& content);

    /// Both parts are null for an unknown id.
    [[nodiscard]] Entry find(std::string_view id) const;
    /// The root or loose branch that a node is in; null for an unknown id.
    [[nodiscard]] const Node* topOf(std::string_view id) const;
    /// Of the deepest branch, loose or not.
    [[nodiscard]] std::size_t levels() const { return levels_; }

private:
    void add(const Node& node, const Node* parent, std::size_t level);

    QHash<std::string_view, Entry> entries_;
    std::size_t levels_ = 0;
};

} // namespace copse::editor
