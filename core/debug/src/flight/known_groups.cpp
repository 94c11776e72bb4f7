#include <copse/flight/known_groups.h>

#include <copse/runtime/group_access.h>

namespace copse::debug {

GroupCopy::GroupCopy(Group& group) : life(detail::GroupAccess::lifeOf(group)), copy(group) {}

void KnownGroups::add(Group& group) {
    if (const auto known = groups_.find(&group); known != groups_.end() && known->second.isThere()) {
        return;
    }
    groups_.insert_or_assign(&group, GroupCopy(group));
    if (groups_.size() > sizeToTidyAt_) {
        dropGone();
    }
}

const GroupCopies& KnownGroups::all() {
    dropGone();
    return groups_;
}

void KnownGroups::dropGone() {
    std::erase_if(groups_, [](const auto& entry) { return !entry.second.isThere(); });
    sizeToTidyAt_ = 2 * groups_.size();
}

} // namespace copse::debug
