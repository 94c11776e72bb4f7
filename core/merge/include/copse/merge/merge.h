#pragma once

#include <copse/merge/diff.h>

namespace copse::interop {

/// A three-way merge by node. Where the sides disagree, the result has ours, or whatever a deletion would lose, and
/// the node's `conflict` holds both.
/// Where the base has conflicts of its own, as git's merge of two common ancestors can, it favours neither side.
[[nodiscard]] Document merge(const Version& base, const Version& ours, const Version& theirs);

/// Adds a conflict that has no two sides to choose from: the user is to check the node, or else the root.
void addDoubt(Document& merged, const std::string& node, const std::string& about);

enum class Side : std::uint8_t { Ours, Theirs };

struct Conflict {
    std::string node;
    std::size_t index = 0; ///< Among those of the node.
    std::string about;
};

/// In reading order.
[[nodiscard]] std::vector<Conflict> conflictsIn(const Document& document);

/// Settles a conflict as one side had it. Gives why it cannot, and then changes nothing.
[[nodiscard]] std::optional<std::string> resolve(Document& document, const Conflict& conflict, Side side);

} // namespace copse::interop
