#pragma once

#include <copse/load/document.h>

#include <set>

namespace copse::interop {

/// A tree file that is to be compared with another version of itself.
struct Version {
    Document document;
    /// The ids that the file leaves out. They follow from positions, so such nodes are matched by content instead.
    std::set<std::string> derivedIds{};
};

/// An empty file is an empty tree, which is how git gives a file that did not exist.
[[nodiscard]] Result<Version> readVersion(std::string_view bytes, const std::string& file);

struct FieldChange {
    std::string field; ///< Such as "params.seconds".
    std::optional<Json> before;
    std::optional<Json> after;
};

struct Change {
    enum class Kind : std::uint8_t { Added, Removed, Moved, Changed };

    struct Position {
        std::string parent;    ///< Empty for the root.
        std::size_t index = 0; ///< From 0.
    };

    Kind kind = Kind::Changed;
    std::string id;    ///< Empty for what the file holds besides nodes.
    std::string title; ///< The node's name, or else its type in words.
    std::optional<Position> before{};
    std::optional<Position> after{};
    std::vector<FieldChange> fields{};
    std::string details{}; ///< The positions or the fields, in words.
};

[[nodiscard]] std::string_view nameOf(Change::Kind kind);

/// The file's own change first, then those of the later tree in reading order, then removals. A node that was both
/// moved and changed has one of each. Shifting along to make room is no move.
[[nodiscard]] std::vector<Change> diff(const Version& before, const Version& after);

} // namespace copse::interop
