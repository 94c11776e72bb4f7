#pragma once

#include "canvas/scene.h"

namespace copse::editor {

class LiveRun;

/// Carries what the watched agent's nodes did, and the debugger's tags, to the cards of one file.
class StatusMap {
public:
    /// Call it when the scene has been rebuilt.
    void forget() { isMapped_ = false; }
    [[nodiscard]] bool isMapped() const { return isMapped_; }

    /// Gives the area of the scene that needs painting again; null for none.
    QRectF refresh(Scene& scene, const std::string& file, const LiveRun& run);

private:
    struct NodeOnCard {
        NodeIndex node = kNoNode;
        int card = -1;
    };

    void map(const Scene& scene, const std::string& file);
    [[nodiscard]] std::vector<Tags> tagsFor(const Scene& scene, const std::string& file, const LiveRun& run) const;
    void tagAgent(std::vector<Tags>& tags, const LiveRun& run, const debug::Target::State& state) const;
    void tagHeat(std::vector<Tags>& tags, const std::vector<std::uint32_t>& heads) const;

    std::optional<Program> program_;
    bool isMapped_ = false;
    /// A subtree that is used twice has two nodes for each card.
    std::vector<NodeOnCard> shown_;
    /// The leaves inside collapsed branches and subtrees.
    std::vector<NodeOnCard> hidden_;
};

} // namespace copse::editor
