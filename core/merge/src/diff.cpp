#include <copse/merge/diff.h>

#include "fields.h"
#include "identity.h"
#include "outline.h"

#include <array>

namespace copse::interop {
namespace {

using Kind = Change::Kind;
using Positions = std::map<std::string, Change::Position>;

Positions positionsIn(const Outline& outline) {
    Positions positions;
    for (const std::string& id : outline.below()) {
        positions.try_emplace(id); // The root's.
        for (std::size_t index = 0; const std::string& child : outline.childrenOf(id)) {
            positions[child] = {id, index++};
        }
    }
    return positions;
}

std::string describe(const Change::Position& position, const Outline& outline) {
    return position.parent.empty()
               ? "the root"
               : "child " + std::to_string(position.index + 1) + " of " + outline.mention(position.parent);
}

void addFieldChanges(Change change, const Json& before, const Json& after, std::vector<Change>& changes) {
    change.fields = diffFields(before, after);
    for (const FieldChange& field : change.fields) {
        change.details += (change.details.empty() ? "" : "; ") + field.field + ": " +
                          valueText(field.before ? &*field.before : nullptr) + " -> " +
                          valueText(field.after ? &*field.after : nullptr);
    }
    if (!change.fields.empty()) {
        changes.push_back(std::move(change));
    }
}

} // namespace

std::string_view nameOf(Change::Kind kind) {
    return std::array{"added", "removed", "moved", "changed"}.at(static_cast<std::size_t>(kind));
}

std::vector<Change> diff(const Version& before, const Version& after) {
    const Outline earlier(before.document);
    const Outline later(alignedWith(before, after));
    const Positions from = positionsIn(earlier);
    const Positions to = positionsIn(later);
    std::vector<Change> changes;
    addFieldChanges({Kind::Changed, {}, "the file"}, jsonOf(before.document), jsonOf(after.document), changes);
    std::map<std::string, Shuffle> shuffles;
    for (const std::string& id : later.below()) {
        const Change::Position& now = to.at(id);
        const std::string title = nodeTitle(later[id].fields);
        if (!earlier.has(id)) {
            changes.push_back({Kind::Added, id, title, {}, now, {}, "as " + describe(now, later)});
            continue;
        }
        const Shuffle& shuffle =
            shuffles.try_emplace(now.parent, earlier.childrenOf(now.parent), later.childrenOf(now.parent))
                .first->second;
        if (!shuffle.stayed[now.index]) {
            changes.push_back({Kind::Moved,
                               id,
                               title,
                               from.at(id),
                               now,
                               {},
                               "from " + describe(from.at(id), earlier) + " to " + describe(now, later)});
        }
        if (earlier[id].fields != later[id].fields) {
            addFieldChanges({Kind::Changed, id, title, from.at(id), now}, jsonOf(earlier[id].fields),
                            jsonOf(later[id].fields), changes);
        }
    }
    for (const std::string& id : earlier.below()) {
        if (!later.has(id)) {
            changes.push_back({Kind::Removed,
                               id,
                               nodeTitle(earlier[id].fields),
                               from.at(id),
                               {},
                               {},
                               "it was " + describe(from.at(id), earlier)});
        }
    }
    return changes;
}

} // namespace copse::interop
