#pragma once

#include <span>
#include <vector>

namespace copse::editor {

/// Places a tree's nodes along their rows: each parent centred over its children, and each subtree as close to its
/// neighbour as their outlines allow.
///
/// Nodes come parents first, with siblings in order; the root's parent is -1. Gives each node's centre, the root's at
/// 0.
std::vector<double> tidyLayout(std::span<const int> parents, std::span<const double> breadths, double gap);

} // namespace copse::editor
