#pragma once

#include "canvas/scene.h"

#include <QLineF>

namespace copse::editor {

/// A node that is being dragged: one of the tree's, or a new one from the palette.
struct Dragged {
    std::string id; ///< Empty for a new node.
    std::string type;
};

/// What letting go would do.
struct DropTarget {
    Spot spot;
    std::string wraps; ///< If not empty, the new node goes above this one, and `spot` means nothing.
    std::optional<QString> refusal;
    int parent = -1; ///< The card that would be the parent.
    QLineF marker;   ///< Where the node would land.
};

/// Nothing if the point is too far from the tree to mean anything.
std::optional<DropTarget> findDropTarget(const Scene& scene, const TreeDocument& document, const Dragged& dragged,
                                         QPointF point);

void drop(TreeDocument& document, const Dragged& dragged, const DropTarget& target);

} // namespace copse::editor
