#pragma once

#include "run/debugger.h"

#include <list>

namespace copse::editor {

/// The rows of the timeline, and what the history says of each.
class Lanes {
public:
    struct Lane {
        const Node* node = nullptr;
        bool isGone = false; ///< It ran at the tick in view, but the document no longer has it.
    };

    explicit Lanes(const Debugger& debugger) : debugger_(&debugger) {}

    /// The document's actions and subtrees, and its selected node. `past` is the program at the tick in view.
    void list(const TreeDocument* document, const std::optional<Program>& past);

    [[nodiscard]] const std::vector<Lane>& all() const { return lanes_; }
    [[nodiscard]] const std::string& file() const { return file_; }
    /// All that a lane's node did over some ticks, both ends included.
    [[nodiscard]] debug::NodeEvents doingsOf(std::size_t lane, const debug::History& history, debug::Tick first,
                                             debug::Tick last);

private:
    /// The nodes that stand for lanes in one version of the tree, each found when it is first asked for.
    struct Version {
        Program program;
        std::map<std::size_t, std::vector<NodeIndex>> uses{};
    };

    const std::vector<NodeIndex>& usesOf(std::size_t lane, const Program& program);

    const Debugger* debugger_;
    std::string file_;
    std::shared_ptr<const Document> present_;
    std::shared_ptr<const Document> past_;
    std::string selected_;
    std::vector<Lane> lanes_;
    std::list<Version> versions_; ///< The one used last is first.
};

} // namespace copse::editor
