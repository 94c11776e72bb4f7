// Warnings about trees that are valid, but are unlikely to do what their author meant.
#pragma once

#include <copse/tools/outcomes.h>

namespace copse::detail {

/// Keys are followed only through a project that `isWhole`: a node with an error may be the one that uses a key.
Problems findMistakes(const CheckedFiles& files, bool isWhole);

/// Collects the warnings of all the checks.
class Advisor {
public:
    /// Does nothing if `node` silences the code. A warning about a declaration has a `place` of its own.
    void warn(const TreeFile& file, const Node& node, std::string_view code, std::string message,
              std::optional<Place> place = {});
    [[nodiscard]] Problems take();

private:
    Problems advice_;
};

/// A node as a message names it.
std::string mention(const Node& node);

inline bool isBuiltin(const CheckedNode& node, std::string_view name) {
    return node.builtin != nullptr && node.type->name == name;
}

void checkRanges(const TreeFile& file, const CheckedNode& node, Advisor& advisor);
void checkEnding(const TreeFile& file, const CheckedNode& node, std::span<const NodeOutlook> children,
                 Advisor& advisor);
void checkFlow(const CheckedFiles& files, Advisor& advisor);
void checkKeyUse(const CheckedFiles& files, Advisor& advisor);

} // namespace copse::detail
