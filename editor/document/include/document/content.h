#pragma once

#include <copse/load/document.h>

#include <QPointF>

#include <string>
#include <unordered_set>
#include <vector>

namespace copse::editor {

using Ids = std::vector<std::string>;

/// A place for a branch: among a node's children, loose on the canvas, or with neither, the root's.
struct Spot {
    std::string parent;
    std::size_t index = 0;
    std::optional<QPointF> loose{};

    friend bool operator==(const Spot&, const Spot&) = default;
};

/// Where something lies on the canvas. `at` is measured from the root, with siblings along x and levels along y.
struct Pin {
    QPointF at;
    Json unknown = Json::object(); ///< Keys that this version does not know, kept for saving.

    friend bool operator==(const Pin&, const Pin&) = default;
};

/// A branch that is not connected to the tree, and so does not run.
struct LooseBranch {
    Pin pin;
    Node root;
};

struct Note {
    std::string id; ///< No node has the same, so that a selection can hold both.
    Pin pin;
    std::string text;

    friend bool operator==(const Note&, const Note&) = default;
};

/// All that a tree file holds, with what it keeps under `editor` unpacked.
struct Content {
    Document file;
    std::vector<LooseBranch> loose{};
    std::vector<Note> notes{};

    /// The root, if there is one, and then the top of each loose branch.
    [[nodiscard]] std::vector<Node*> tops();
    [[nodiscard]] std::vector<const Node*> tops() const;

    // These search the whole tree, so an edit of many nodes should use forEachNodeIn.
    [[nodiscard]] Node* findNode(const std::string& id);
    [[nodiscard]] Note* findNote(const std::string& id);

    /// Takes branches out, in reading order.
    std::vector<Node> take(const Ids& ids);
    /// The root's place takes one branch; any more land loose.
    void put(std::vector<Node> branches, const Spot& spot);
};

/// Visits the tree's nodes and then the loose ones, parents first.
template <class ContentOrConst, class Visit>
void forEachNodeIn(ContentOrConst& content, const Visit& visit) {
    for (auto* top : content.tops()) {
        forEachNode(*top, visit);
    }
}

/// Fifty random bits, so that ids made on two branches of a repository do not collide.
std::string newId();
/// Makes the ids from now on the same every time, for a run that must repeat itself.
void seedIds(std::uint64_t seed);

/// What `editor` holds in a form that this version cannot read stays there as it is.
Content unpack(Document document);

/// The canonical text of the file.
std::string textOf(const Content& content);

} // namespace copse::editor
