#include "order.h"

#include <algorithm>
#include <limits>

namespace copse::interop {
namespace {

/// Where a side has a child: on a slot of the base's list, or in the gap after one. Slots count from 1.
struct ListPosition {
    std::size_t slot = 0;
    std::size_t inGap = 0; ///< 0 for a child that stayed on its slot.
};

using ListPositions = std::map<std::string, ListPosition>;

ListPositions positionsIn(const Ids& base, const Ids& side) {
    const Shuffle shuffle(base, side);
    ListPositions positions;
    ListPosition position;
    for (std::size_t index = 0; index < side.size(); ++index) {
        const std::optional<std::size_t> stayed = shuffle.stayed[index];
        position = stayed ? ListPosition{*stayed + 1, 0} : ListPosition{position.slot, position.inGap + 1};
        positions.emplace(side[index], position);
    }
    return positions;
}

std::map<std::string_view, std::size_t> ranksIn(const Ids& list) {
    std::map<std::string_view, std::size_t> ranks;
    for (const std::string& id : list) {
        ranks.emplace(id, ranks.size());
    }
    return ranks;
}

/// Whether each pair that a side turned round is turned round in the merged list too.
bool keepsSwaps(const Ids& base, const Ids& side, const Ids& merged) {
    const auto inBase = ranksIn(base);
    const auto inMerged = ranksIn(merged);
    // Of the children so far, those that no other lies beyond in both lists: merged ranks fall as base ranks rise.
    std::map<std::size_t, std::size_t> frontier;
    for (const std::string& id : side) {
        if (!inBase.contains(id) || !inMerged.contains(id)) {
            continue;
        }
        const auto beyond = frontier.upper_bound(inBase.at(id));
        if (beyond != frontier.end() && beyond->second > inMerged.at(id)) {
            return false;
        }
        while (beyond != frontier.begin() && std::prev(beyond)->second < inMerged.at(id)) {
            frontier.erase(std::prev(beyond));
        }
        frontier.emplace(inBase.at(id), inMerged.at(id));
    }
    return true;
}

/// In one gap, what ours put there comes first.
Ids placeAll(Ids children, const ListPositions& ours, const ListPositions& theirs) {
    const auto rank = [&](const std::string& id) {
        const auto mine = ours.find(id);
        const auto other = theirs.find(id);
        if (other != theirs.end() && (mine == ours.end() || (mine->second.inGap == 0 && other->second.inGap > 0))) {
            return std::tuple(other->second.slot, other->second.inGap > 0 ? 2 : 0, other->second.inGap, id);
        }
        const ListPosition position =
            mine != ours.end() ? mine->second : ListPosition{std::numeric_limits<std::size_t>::max(), 1};
        return std::tuple(position.slot, position.inGap > 0 ? 1 : 0, position.inGap, id);
    };
    std::ranges::sort(children, {}, rank);
    return children;
}

/// Whether the children that both sides have are in the same order on each.
bool agree(Ids ours, Ids theirs, const ListPositions& ourPositions, const ListPositions& theirPositions) {
    std::erase_if(ours, [&](const std::string& id) { return !theirPositions.contains(id); });
    std::erase_if(theirs, [&](const std::string& id) { return !ourPositions.contains(id); });
    return ours == theirs;
}

} // namespace

MergedOrder mergeOrder(const Ids& children, const Ids& base, const Ids& ours, const Ids& theirs) {
    const ListPositions ourPositions = positionsIn(base, ours);
    const ListPositions theirPositions = positionsIn(base, theirs);
    if (agree(ours, theirs, ourPositions, theirPositions) && ours != base && theirs != base) {
        // What both did, such as adding the same child, is common ground for the rest.
        const bool shareMore = std::ranges::any_of(ourPositions, [&](const auto& position) {
            return theirPositions.contains(position.first) && position.second.inGap > 0;
        });
        if (shareMore) {
            return {placeAll(children, positionsIn(ours, ours), positionsIn(ours, theirs))};
        }
    }
    Ids merged = placeAll(children, ourPositions, theirPositions);
    const bool isPlacedTwice = std::ranges::any_of(children, [&](const std::string& id) {
        const auto mine = ourPositions.find(id);
        const auto other = theirPositions.find(id);
        return mine != ourPositions.end() && other != theirPositions.end() && mine->second.inGap > 0 &&
               other->second.inGap > 0 && mine->second.slot != other->second.slot;
    });
    if (!isPlacedTwice && keepsSwaps(base, ours, merged) && keepsSwaps(base, theirs, merged)) {
        return {std::move(merged)};
    }
    ListPositions onlyTheirs = positionsIn(ours, theirs);
    std::erase_if(onlyTheirs, [&](const auto& position) { return ourPositions.contains(position.first); });
    return {placeAll(children, positionsIn(ours, ours), onlyTheirs), true};
}

} // namespace copse::interop
