#pragma once

#include <copse/load/document.h>

#include <map>

namespace copse::interop {

using Ids = std::vector<std::string>;

/// A tree as a table of nodes. The root is the child of an entry with an empty id.
class Outline {
public:
    struct Entry {
        NodeFields fields;
        std::string parent{};
        Ids children{};
    };

    Outline() = default;
    explicit Outline(const Document& document);

    [[nodiscard]] bool has(const std::string& id) const { return entries_.contains(id); }
    [[nodiscard]] const Entry& operator[](const std::string& id) const { return entries_.at(id); }
    [[nodiscard]] Entry& edit(const std::string& id) { return entries_[id]; }
    /// None for a node that is not there.
    [[nodiscard]] const Ids& childrenOf(const std::string& id) const;
    /// All that is below a node, in reading order.
    [[nodiscard]] Ids below(const std::string& id = {}) const;
    [[nodiscard]] bool isWithin(std::string id, const std::string& branch) const;
    /// The sibling before it; empty for a first child.
    [[nodiscard]] std::string before(const std::string& id) const;
    /// For a message.
    [[nodiscard]] std::string mention(const std::string& id) const;

    /// Takes a node from its parent's children.
    void detach(const std::string& id);
    /// Puts a detached node after a sibling: first if that is empty, and last if it is not there.
    void attach(const std::string& id, const std::string& parent, const std::string& after);

    /// The first child of the top.
    [[nodiscard]] std::optional<Node> root() const;

private:
    void add(const Node& node, const std::string& parent);
    [[nodiscard]] Node branch(const std::string& id) const;

    std::map<std::string, Entry> entries_{{"", {}}};
};

/// Which children in a later list were put where they are, and which only stayed.
struct Shuffle {
    /// For each, its position in the earlier list if it is among the most that kept their order.
    std::vector<std::optional<std::size_t>> stayed;
    /// Whether it has moved however the change is read. Of two neighbours that swapped, either may be the one.
    std::vector<bool> surelyMoved;

    Shuffle(const Ids& earlier, const Ids& later);
};

} // namespace copse::interop
