#include "rivals.h"

#include <copse/node_type.h>
#include <copse/runtime/names.h>
#include <copse/runtime/program_parts.h>

#include <algorithm>
#include <set>

namespace copse::interop {
namespace {

/// Its children, in runs: each run goes by the last child before it that all versions have there.
std::map<std::string, Ids> gapsIn(const Ids& children, const std::set<std::string>& anchors) {
    std::map<std::string, Ids> gaps;
    for (std::string anchor; const std::string& id : children) {
        if (anchors.contains(id)) {
            anchor = id;
        } else {
            gaps[anchor].push_back(id);
        }
    }
    return gaps;
}

std::size_t roomIn(const NodeFields& node, const Json& declared) {
    if (const Json* own = declared.find(node.type)) {
        return (*own)["kind"].text() == nameOf(NodeKind::Decorator) ? 1 : Arity::kAny;
    }
    const auto builtin = std::ranges::find(builtinNodeTypes(), withoutBuiltinPrefix(node.type), &NodeType::name);
    return builtin != builtinNodeTypes().end() ? builtin->arity.max : Arity::kAny;
}

} // namespace

std::optional<Rivals> findRivals(const std::string& parent, const Outline& base, const Outline& ours,
                                 const Outline& theirs, const Outline& merged, const Json& declared) {
    const auto isChildIn = [&parent](const Outline& version, const std::string& id) {
        return version.has(id) && version[id].parent == parent;
    };
    const auto addNew = [&](const Ids& ids, const Outline& other, Ids& into) {
        std::ranges::copy_if(ids, std::back_inserter(into), [&](const std::string& id) {
            return !base.has(id) && !other.has(id) && isChildIn(merged, id);
        });
    };
    Rivals all;
    addNew(ours.childrenOf(parent), theirs, all.ours);
    addNew(theirs.childrenOf(parent), ours, all.theirs);
    if (all.ours.empty() || all.theirs.empty()) {
        return std::nullopt;
    }
    const std::size_t room = roomIn(merged[parent].fields, declared);
    if (merged.childrenOf(parent).size() > room && ours.childrenOf(parent).size() <= room &&
        theirs.childrenOf(parent).size() <= room) {
        return all;
    }
    std::set<std::string> anchors;
    std::ranges::copy_if(base.childrenOf(parent), std::inserter(anchors, anchors.end()),
                         [&](const std::string& id) { return isChildIn(ours, id) && isChildIn(theirs, id); });
    std::map<std::string, Ids> ourGaps = gapsIn(ours.childrenOf(parent), anchors);
    std::map<std::string, Ids> theirGaps = gapsIn(theirs.childrenOf(parent), anchors);
    Rivals rivals;
    for (const auto& [anchor, former] : gapsIn(base.childrenOf(parent), anchors)) {
        if (std::ranges::any_of(
                former, [&](const std::string& id) { return !isChildIn(ours, id) && !isChildIn(theirs, id); })) {
            Rivals here;
            addNew(ourGaps[anchor], theirs, here.ours);
            addNew(theirGaps[anchor], ours, here.theirs);
            if (!here.ours.empty() && !here.theirs.empty()) {
                std::ranges::move(here.ours, std::back_inserter(rivals.ours));
                std::ranges::move(here.theirs, std::back_inserter(rivals.theirs));
            }
        }
    }
    return rivals.ours.empty() ? std::nullopt : std::optional(std::move(rivals));
}

} // namespace copse::interop
